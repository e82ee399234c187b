"""What remarks widen or take back: "may be only four", "lighter in third seat"."""

from conventions.hand import MAX_HCP
from conventions.words.clauses import (
    OF_FORCE,
    OF_STRENGTH,
    OF_WHOLE_SHAPE,
    Topic,
    senses_of,
    topic_of,
)
from conventions.words.exceptions import is_plain
from conventions.words.facts import (
    NO_LIMIT,
    STRENGTHS,
    SUITS_OF,
    TAGS,
    Bound,
    Facts,
    sure_bounds,
    surely,
)
from conventions.words.figures import LONGEST_SUIT, Figure
from conventions.words.statements import HEDGES
from conventions.words.term import SUPPORTED, Term
from conventions.words.vocabulary import Sense

_WIDENING = frozenset(
    [
        *(Sense.MAYBE, Sense.IF, Sense.ELSE, Sense.SEVERAL),
        *(Sense.ABOUT, Sense.AT_MOST, Sense.OR_LESS, Sense.DIFFERENT),
    ]
)
_ANOTHER_HAND = frozenset([Sense.STRONG, Sense.GAME_FORCING, Sense.ANY, Sense.SEVERAL])
_COMPARING = frozenset([Sense.DIFFERENT, Sense.OR_LESS, Sense.OR_MORE])
_ENDING_THE_AUCTION = frozenset(["pass", "passes", "drop", "dropped"])
_ADDING = frozenset(["also", "too", "as_well", "this"])
_REFERENCES = ("see", "as_after", "same_as")
_BESIDE = ("side", "longer", "another", "long")  # These are said of the suit that they name.
_ALL_SUITS = "SHDC"
_REPLIES = frozenset(
    ["completes", "complete", "accepts", "corrects", "correct", "picks", "chooses"]
)
_ACTS = frozenset(["bid", "bids", "rebids", "pass", "passes", "raise", "raises", "ask", "asks"])
_HAVING = frozenset(["have", "hold"])
_OPENING_POINTS = 10  # Beside so many, a figure of two to five counts cards.
_FOR_SHAPE = 4  # The most that an author's count may run above the site's `points`.


def _suits_in(term: Term) -> str:
    if term.sense is Sense.TWO_SUITS:
        return term.text
    return "".join(SUITS_OF.get(name, _ALL_SUITS) for name in term.text.split("/"))


def _only_denies(terms: list[Term]) -> bool:
    """Whether the words can only take hands away, as "no 4♠ unless strong" does."""
    first, *rest = terms
    is_definite = bool(rest) and rest[0].sense in (Sense.LENGTH, Sense.SHAPE)
    return first.sense is Sense.NOT and is_definite and senses_of(rest[1:2]) <= {Sense.IF}


def _is_partners_turn(terms: list[Term]) -> bool:
    """As in "partner may raise with 17". "Responder bids…" may well be about this very call."""
    who, *rest = terms
    if rest and rest[0].text in ("may", "can", "should", "will", "must", "then", "now"):
        del rest[0]
    acts = _REPLIES | _ACTS if who.text == "partner" else _REPLIES
    if who.text not in ("partner", "opener", "responder") or not rest or rest[0].text not in acts:
        return False
    gives_a_reason = any(term.text in ("as", "it", "we") for term in rest)
    return not gives_a_reason and senses_of(rest[1:]).isdisjoint([Sense.UNKNOWN, *HEDGES])


def _may_be_points(term: Term, figure: Figure, follows: Term | None) -> bool:
    """It is not, in "6♥ (maybe 5)" or "hearts (6+)"."""
    if term.sense is Sense.RANGE or figure.high > LONGEST_SUIT:
        return True
    senses = {term.sense, follows.sense} if follows else {term.sense}
    is_a_suits = Sense.SUIT in senses and figure.high < LONGEST_SUIT and not figure.is_range
    return not (Sense.LENGTH in senses or is_a_suits)


def _points_of(term: Term, figure: Figure, bound: Bound) -> Bound:
    """What a plain figure of a remark makes of the bound's kind of points."""
    if term.sense is Sense.RANGE:
        stated = (each for each in sure_bounds(term.facts) if each.what == bound.what)
        return next(stated, Bound(bound.what))
    if bound.low >= _OPENING_POINTS and 2 <= figure.low <= figure.high <= 4 + figure.is_bare:
        return bound
    low, high = figure.span() if figure.limit else (figure.low, figure.high)
    low -= figure.is_rough + _FOR_SHAPE * (bound.what == "points")
    return Bound(bound.what, max(low, 0), high + figure.is_rough if high < MAX_HCP else NO_LIMIT)


class Doubts:
    """Gathers the doubts that a meaning raises, and then sifts its facts."""

    def __init__(self) -> None:
        self.of_all = False
        self._of_strength = False
        self._of_force = False
        self._points: list[tuple[Term, Figure]] = []  # Other figures that the points may be.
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

    def _doubt_figures(self, terms: list[Term], follows: Term | None) -> None:
        """A figure that is plainly given widens a limit, and any other takes it back."""
        are_plain = is_plain(terms)
        for term in terms:
            if term.sense in (Sense.POINTS, Sense.SUPPORT_POINTS):
                self._of_strength = True
            elif term.sense is Sense.SHAPE:
                self._doubt_shape()
            elif figure := term.figure:
                is_clear = are_plain and figure.high <= MAX_HCP and not figure.descends
                if _may_be_points(term, figure, follows):
                    self._of_strength |= not is_clear
                    self._points.append((term, figure))
                if term.sense is not Sense.RANGE:
                    self._doubt_length(term, figure, is_clear)

    def _doubt_length(self, term: Term, figure: Figure, is_clear: bool) -> None:
        if figure.low > LONGEST_SUIT and figure.high <= MAX_HCP:  # But 54 may be a shape.
            return
        is_length = term.sense is Sense.LENGTH
        low, high = figure.span() if figure.limit else (figure.low, figure.high)
        is_clear &= term.text != SUPPORTED and not figure.is_rough
        suits = _suits_in(term) if is_length else _ALL_SUITS
        self._doubt_suits(suits, *((low, high) if is_clear else ()))
        # A balanced hand may have a five-card major.
        self._of_shape |= not (is_clear and is_length and 2 <= low <= high <= 5)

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
        is_instead = Topic.SHAPE in topic_of(terms) and "be" in texts and not texts & _HAVING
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
        is_of_strength = bool(senses & (OF_STRENGTH - OF_FORCE - {Sense.RANGE}))
        has_range = Sense.RANGE in senses
        self._of_strength |= is_of_strength
        self._of_force |= is_of_strength or has_range or "stop" in texts
        if Sense.ELSE in senses:  # As in "12+ with 4♠; 17+ otherwise".
            self._doubt_shape()
        if has_range and topic is Topic.BOTH:
            self._doubt_shape()
            self.of_all |= not is_plain(terms)
        is_clear = topic or senses & {Sense.NUMBER, Sense.STOPPER, *_COMPARING}
        is_another_hand = senses & _ANOTHER_HAND or (is_of_strength and topic is Topic.BOTH)
        is_added = texts & _ADDING and not texts & _HAVING
        self.of_all |= not is_clear or bool(is_another_hand or is_added)

    def add(self, terms: list[Term], follows: Term | None = None) -> None:
        """Notes words that are not read. `follows` is the term before an aside."""
        senses = senses_of(terms)
        if not terms or (terms[0].text in _REFERENCES and Sense.MAYBE not in senses):
            return
        is_passable = any(term.text.lower() in _ENDING_THE_AUCTION for term in terms)
        self._of_force |= is_passable or bool(senses & OF_FORCE)
        self._of_force |= any("passed" in term.circumstances for term in terms)
        if _only_denies(terms) or _is_partners_turn(terms):
            return
        self._doubt_figures(terms, follows)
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

    def _widened_points(self, bound: Bound) -> Bound:
        every = [bound, *(_points_of(term, figure, bound) for term, figure in self._points)]
        return Bound(bound.what, min(b.low for b in every), max(b.high for b in every))

    def _widened_length(self, bound: Bound) -> Bound:
        own = set(SUITS_OF.get(bound.what, _ALL_SUITS))
        others = [(low, high) for suits, low, high in self._lengths if not own.isdisjoint(suits)]
        least = min([bound.low, *(low for low, _ in others)])
        is_topped = all(high <= bound.high for _, high in others)
        if bound.what == "length" and least < 5:  # Every hand has a suit of four.
            least = 0
        return Bound(bound.what, least, bound.high if is_topped else NO_LIMIT)

    def _left_of(self, bound: Bound) -> Bound | None:
        """The bound, as wide as the remarks make it."""
        if bound.what in TAGS:
            return None if self._of_force else bound
        if bound.what in STRENGTHS:
            wide = Bound(bound.what) if self._of_strength else self._widened_points(bound)
        elif bound.what in SUITS_OF or bound.what == "length":
            wide = self._widened_length(bound)
        else:
            is_doubted = self._of_shape or (bound.what != "balanced" and self._lengths)
            return None if is_doubted else bound
        return wide if wide.has_limits else None

    def _is_far_from(self, bound: Bound) -> bool:
        """Whether a remark gives points so different that its hand may differ in shape as well."""
        others = [_points_of(t, f, bound) for t, f in self._points if f.high > LONGEST_SUIT]
        top = bound.high if bound.high < NO_LIMIT else bound.low + 3
        return any(each.low > top + 1 or each.high < bound.low - 2 for each in others)

    def leave(self, facts: Facts) -> Facts:
        """What the doubts leave of the facts. A choice stands only if none of it is in doubt."""
        if self.of_all:
            return ()
        bounds = sure_bounds(facts)
        choices = [fact for fact in facts if len(fact) > 1]
        if not self._of_strength and any(self._is_far_from(b) for b in bounds if b.what == "hcp"):
            bounds, choices = [bound for bound in bounds if bound.what in STRENGTHS], []
        return surely(*filter(None, map(self._left_of, bounds))) + tuple(
            fact for fact in choices if all(self._left_of(b) == b for case in fact for b in case)
        )
