"""What the words that are not read may take back: "may be only four", "lighter in third seat"."""

from conventions.hand import MAX_HCP
from conventions.words.clauses import (
    OF_FORCE,
    OF_STRENGTH,
    OF_WHOLE_SHAPE,
    Topic,
    senses_of,
    topic_of,
)
from conventions.words.facts import NO_LIMIT, STRENGTHS, SUITS_OF, TAGS, Bound, Fact, Facts
from conventions.words.figures import LONGEST_SUIT
from conventions.words.statements import HARMLESS, HEDGES
from conventions.words.term import Term
from conventions.words.vocabulary import Sense

_WIDENING = frozenset(
    [
        *(Sense.MAYBE, Sense.IF, Sense.ELSE, Sense.SEVERAL),
        *(Sense.ABOUT, Sense.AT_MOST, Sense.OR_LESS, Sense.DIFFERENT),
    ]
)
_ANOTHER_HAND = frozenset([Sense.STRONG, Sense.GAME_FORCING, Sense.ANY, Sense.SEVERAL])
_COMPARING = frozenset([Sense.DIFFERENT, Sense.OR_LESS, Sense.OR_MORE])
_ENDING_THE_AUCTION = frozenset(["pass", "passed", "passes", "drop", "dropped"])
_ADDING = frozenset(["also", "too", "as_well", "this"])
_REFERENCES = ("see", "as_after", "same_as")
_BESIDE = ("side", "longer", "another", "long")  # These are said of the suit that they name.
_ALL_SUITS = "SHDC"


def _suits_in(term: Term) -> str:
    if term.sense is Sense.TWO_SUITS:
        return term.text
    return "".join(SUITS_OF.get(name, _ALL_SUITS) for name in term.text.split("/"))


def _only_denies(terms: list[Term]) -> bool:
    """Whether the words can only take hands away, as "no 4♠ unless strong" does."""
    first, *rest = terms
    is_definite = bool(rest) and rest[0].sense in (Sense.LENGTH, Sense.SHAPE)
    return first.sense is Sense.NOT and is_definite and senses_of(rest[1:2]) <= {Sense.IF}


class Doubts:
    """Gathers the doubts that a meaning raises, and then sifts its facts."""

    def __init__(self) -> None:
        self.of_all = False
        self._of_strength = False
        self._of_force = False
        self._of_shape = False  # Of `balanced` and patterns.
        self._lengths: set[tuple[str, int, int]] = set()  # Suits, and what they may hold.

    def _doubt_suits(self, suits: str, low: int = 0, high: int = NO_LIMIT) -> None:
        self._lengths.add((suits, low, high))

    def _doubt_shape(self) -> None:
        self._of_shape = True
        self._doubt_suits(_ALL_SUITS)

    def _doubt_topic(self, topic: Topic, follows: Term | None) -> None:
        """For an alternative in brackets, which may replace more than the term before it."""
        if follows is None or topic != topic_of([follows]) or topic is Topic.NONE:
            self.of_all = True
        elif topic is Topic.SHAPE:
            self._doubt_shape()
        else:
            self._of_strength = self._of_force = True

    def _doubt_figures(self, terms: list[Term], follows: Term | None, is_plain: bool) -> None:
        """A length that is plainly given takes back only the limits that it falls outside."""
        for term in terms:
            if term.sense in (Sense.RANGE, Sense.POINTS, Sense.SUPPORT_POINTS):
                self._of_strength = True
            elif term.sense is Sense.SHAPE:
                self._doubt_shape()
            elif term.figure:
                figure, is_length = term.figure, term.sense is Sense.LENGTH
                is_of_length = is_length or (follows is not None and follows.sense is Sense.LENGTH)
                self._of_strength |= not is_of_length or figure.high > LONGEST_SUIT
                if figure.low <= LONGEST_SUIT or figure.high > MAX_HCP:  # Such as 54.
                    low, high = figure.span() if figure.limit else (figure.low, figure.high)
                    suits = _suits_in(term) if is_length else _ALL_SUITS
                    self._doubt_suits(suits, *((low, high) if is_plain else ()))
                    # A balanced hand may have a five-card major.
                    self._of_shape |= not (is_plain and is_length and 2 <= low <= high <= 5)

    def _doubt_shape_words(self, terms: list[Term]) -> None:
        senses, texts = senses_of(terms), {term.text for term in terms}
        suits = [term for term in terms if term.sense in (Sense.SUIT, Sense.TWO_SUITS)]
        for term in suits:
            self._doubt_suits(_suits_in(term))
        is_shapely = bool(senses & (OF_WHOLE_SHAPE | {Sense.NATURAL, Sense.ARTIFICIAL}))
        self._of_shape |= is_shapely or bool(suits)
        is_named = suits or (
            Sense.LENGTH in senses
            and all(term.text in _BESIDE for term in terms if term.sense in OF_WHOLE_SHAPE)
        )
        # Where "may have clubs" adds a suit, "may be clubs" replaces one.
        is_instead = Topic.SHAPE in topic_of(terms) and "be" in texts and "have" not in texts
        if (is_shapely and not is_named) or is_instead or Sense.SUPPORT in senses:
            self._doubt_suits(_ALL_SUITS)

    def _doubt_comparison(self, terms: list[Term], follows: Term | None) -> None:
        """In "6+ points (or less)" it is of the points. Elsewhere, "less" may be of anything."""
        topic = topic_of([follows]) if follows and not topic_of(terms) else Topic.BOTH
        is_of_length = all(term.text == "shorter" for term in terms if term.sense in _COMPARING)
        self._of_strength |= topic is not Topic.SHAPE and not is_of_length
        if topic is not Topic.STRENGTH:
            self._doubt_shape()

    def _doubt_words(self, terms: list[Term], follows: Term | None) -> None:
        """For words that allow more hands. If it is not clear in what way, nothing is safe."""
        senses, texts, topic = senses_of(terms), {term.text for term in terms}, topic_of(terms)
        self._doubt_shape_words(terms)
        if senses & _COMPARING:
            self._doubt_comparison(terms, follows)
        is_of_strength = bool(senses & (OF_STRENGTH - OF_FORCE))
        self._of_strength |= is_of_strength
        self._of_force |= is_of_strength or "stop" in texts
        is_clear = topic or senses & {Sense.NUMBER, Sense.STOPPER, *_COMPARING}
        is_another_hand = senses & _ANOTHER_HAND or (is_of_strength and topic is Topic.BOTH)
        is_added = texts & _ADDING and "have" not in texts
        self.of_all |= not is_clear or bool(is_another_hand or is_added)

    def add(self, terms: list[Term], follows: Term | None = None) -> None:
        """Notes words that are not read. `follows` is the term before an aside."""
        senses = senses_of(terms)
        if not terms or (terms[0].text in _REFERENCES and Sense.MAYBE not in senses):
            return
        is_passable = any(term.text.lower() in _ENDING_THE_AUCTION for term in terms)
        self._of_force |= is_passable or bool(senses & OF_FORCE)
        if _only_denies(terms):
            return
        self._doubt_figures(terms, follows, is_plain=senses <= HARMLESS | HEDGES | {Sense.NUMBER})
        if terms[0].sense is Sense.ELSE and senses <= {Sense.ELSE, Sense.CALL, Sense.BEFORE_CALL}:
            self.of_all |= Sense.CALL not in senses  # "Else 2♠" is advice for other hands.
        elif terms[0].sense is Sense.OR:
            self._doubt_topic(topic_of(terms), follows)
        elif senses & _WIDENING or terms[0].sense is Sense.OR_MORE:
            self._doubt_words(terms, follows)
        elif Sense.USUALLY in senses:
            self._of_shape |= bool(senses & OF_WHOLE_SHAPE)
            self.of_all |= senses <= {Sense.USUALLY, Sense.NOT, Sense.FILLER, Sense.WITH}
        elif Sense.NOT not in senses:  # Prose about "strong hands" is likely to let them in.
            self.of_all |= bool(topic_of(terms)) and any(term.text == "hands" for term in terms)

    def _allows(self, bound: Bound) -> bool:
        if bound.what in STRENGTHS:
            return not self._of_strength
        if bound.what in TAGS:
            return not self._of_force
        if bound.what not in SUITS_OF:
            return not self._of_shape and (bound.what == "balanced" or not self._lengths)
        return all(
            bound.low <= low and high <= bound.high
            for suits, low, high in self._lengths
            if not set(suits).isdisjoint(SUITS_OF[bound.what])
        )

    def _stands(self, fact: Fact) -> bool:
        return all(self._allows(bound) for case in fact for bound in case)

    def leave(self, facts: Facts) -> Facts:
        """Those of the facts that are not in doubt."""
        return () if self.of_all else tuple(filter(self._stands, facts))
