"""One meaning of a call as a form holds it: read from a written row, and written as one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from conventions.call import SUITS, Call, Suit
from conventions.condition import ANY_HAND, Condition, Definitions, read_condition
from conventions.condition.plain import in_a_line
from conventions.condition.terms import Between
from conventions.notation.text import plain_spaces
from conventions.system.agreement import Force
from conventions.tables.braces import read_braces
from conventions.tables.meanings import escaped, split_meaning, tidy, with_suits
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Bindings
from conventions.tables.syntax import WrittenRow

COUNTS = ("hcp", "points")
_BALANCED = "balanced"

Subject = str | Suit  # One of COUNTS, a suit's length, or being balanced.


class Span(NamedTuple):
    low: int
    high: int | None

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


@dataclass(frozen=True)
class Clause:
    """What stands between two commas of a condition."""

    text: str = field(compare=False)
    words: str
    subject: Subject | None = None  # None if a form has no box for it.
    span: Span | None = None


@dataclass(frozen=True)
class Meaning:
    words: str = ""
    alert: bool = False
    force: Force | None = None
    figures: Mapping[Subject, Span] = field(default_factory=dict)  # One count, and any suits.
    balanced: bool = False
    kept: tuple[Clause, ...] = ()  # The rest of its condition.
    is_promise: bool = False
    takes_any: bool = False  # It is for whatever hands the other calls leave.

    @property
    def has_terms(self) -> bool:
        return bool(self.figures or self.balanced or self.kept)

    @property
    def is_rule(self) -> bool:
        """Whether hands are told to make the call."""
        return self.takes_any or (self.has_terms and not self.is_promise)

    @property
    def _asked(self) -> set[str]:
        figures = (f"{_letter(subject)} {span}" for subject, span in self.figures.items())
        texts = [*figures, *([_BALANCED] if self.balanced else [])]
        return {in_a_line(read_condition(text)) for text in texts} | {c.words for c in self.kept}

    def says_the_same(self, other: "Meaning") -> bool:
        """Whichever of their terms have boxes, and whichever are only kept."""
        bare = (replace(each, figures={}, balanced=False, kept=()) for each in (self, other))
        return next(bare) == next(bare) and self._asked == other._asked


def _letter(subject: Subject) -> str:
    return subject.letter if isinstance(subject, Suit) else subject


def clean_words(typed: str) -> str:
    """Words as a row can hold them. A later line that could pass for a row joins the one above.

    >>> clean_words(" Weak,  6 !h\\n2S = no row\\nor strong ")
    'Weak,  6 ♥ 2S = no row\\nor strong'
    """
    lines: list[str] = []
    for typed_line in plain_spaces(typed).strip().splitlines():
        line = "".join(char if char.isprintable() else " " for char in typed_line).strip()
        if lines and line and (row_parts(line).head or "=" in line or line == "."):
            while not lines[-1] and len(lines) > 1:
                lines.pop()
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return tidy("\n".join(lines).strip())


def between_commas(condition: str) -> Iterator[str]:
    start = depth = 0
    for at, char in enumerate(condition):
        depth += (char == "(") - (char == ")")
        if char == "," and not depth:
            yield condition[start:at]
            start = at + 1
    yield condition[start:]


def _subject(condition: Condition) -> tuple[Subject | None, Span | None]:
    if condition == read_condition(_BALANCED):
        return _BALANCED, None
    if isinstance(condition, Between) and len(condition.numbers) == 1:
        (name, suit), span = condition.numbers[0], Span(condition.low, condition.high)
        most = 13 if name == "cards" else 40
        if span != (0, None) and max(span.low, span.high or 0) <= most:
            if name == "cards" and isinstance(suit, Suit):
                return suit, span
            if name in COUNTS and suit is None:
                return name, span
    return None, None


@dataclass(frozen=True)
class Wording:
    """A written row, as it reads for one of the calls that it stands for."""

    row: WrittenRow
    call: Call
    bindings: Bindings
    names: Definitions

    @property
    def labels(self) -> tuple[str, ...]:
        """Its `@` tags."""
        return split_meaning(self.row.meaning)[1]

    def shown(self, words: str) -> str:
        """How such words would read in this row."""
        return tidy(with_suits(words, self.row, self.bindings))

    def _read(self, text: str) -> Condition:
        own = {} if self.call.suit is None else {"suit": self.call.suit}
        return self.names.read(text, {**self.bindings, **own})

    def clauses(self) -> list[Clause]:
        """Its condition in parts. Only the first about each subject has that subject."""
        condition = read_braces(split_meaning(self.row.meaning)[2], self.names.named).condition
        clauses = []
        taken: set[Subject | None] = set()
        for part in between_commas(condition) if condition else ():
            text = " ".join(part.split())
            read = self._read(text)
            subject, span = (None, None) if text.lower() in self.names.named else _subject(read)
            if subject in taken:
                subject, span = None, None
            taken.update(COUNTS if subject in COUNTS else [subject])
            clauses.append(Clause(text, in_a_line(read), subject, span))
        return clauses

    def meaning(self) -> Meaning:
        words, _, in_braces = split_meaning(self.row.meaning)
        braces, clauses = read_braces(in_braces, self.names.named), self.clauses()
        is_any = [clause.words for clause in clauses] == [ANY_HAND.describe()]
        takes_any = is_any and not braces.is_promise
        return Meaning(
            self.shown(words),
            self.row.patterns[-1].alert,
            braces.force,
            {c.subject: c.span for c in clauses if c.subject is not None and c.span},
            any(clause.subject == _BALANCED for clause in clauses),
            () if takes_any else tuple(clause for clause in clauses if clause.subject is None),
            braces.is_promise,
            takes_any,
        )

    def name_of(self, subject: Subject) -> str:
        """What this row calls a subject, so that its other calls get their own suits."""
        if not isinstance(subject, Suit):
            return subject
        for clause in self.clauses():
            if clause.subject is subject:
                return re.sub(r"[\d\s()+–<>≤≥⩽⩾=-]", "", clause.text)
        if len(self.row.patterns[-1].terms) > 1 and subject is self.call.suit:
            return "suit"
        bound = (name for name, suit in self.bindings.items() if suit is subject)
        return next(bound, subject.letter)

    def words_for(self, words: str) -> str:
        """New words for this row. A suit that the old ones gave by a variable is given so again."""
        old = split_meaning(self.row.meaning)[0]
        if words == self.shown(old):
            return old
        for name, suit in self.bindings.items():
            general = words.replace(suit.symbol, name)
            if suit.symbol in with_suits(old, self.row, {name: suit}) and suit.symbol not in old:
                words = general if self.shown(general) == self.shown(words) else words
        return words


def condition_text(meaning: Meaning, old: Wording | None = None) -> str:
    """Its condition, or "". The clauses that an old row has already stay as they are."""
    if meaning.takes_any:
        return "any"
    subjects: list[Subject] = [*COUNTS, *SUITS]
    waiting: dict[Subject, Span | None] = {
        subject: meaning.figures[subject] for subject in subjects if subject in meaning.figures
    }
    if meaning.balanced:
        waiting[_BALANCED] = None

    def term(subject: Subject) -> str:
        name = old.name_of(subject) if old else _letter(subject)
        return f"{name} {waiting.pop(subject) or ''}".strip()

    terms = []
    for clause in old.clauses() if old else ():
        if clause.subject is None:
            terms += [clause.text] if clause in meaning.kept else []
        elif clause.subject in waiting:
            is_same, rewritten = waiting[clause.subject] == clause.span, term(clause.subject)
            terms.append(clause.text if is_same else rewritten)
    terms += [term(subject) for subject in list(waiting)]
    return ", ".join(terms)


def row_text(meaning: Meaning, condition: str, labels: tuple[str, ...] = ()) -> str:
    r"""All that follows a row's `=`.

    >>> print(row_text(Meaning("Weak {sic}", force=Force.TO_PLAY), "hcp 5-10"))
    Weak \{sic} {hcp 5-10, to play}
    """
    braces = ", ".join(filter(None, [condition, meaning.force]))
    parts = [escaped(meaning.words.replace("\\@", "\\\\@")), *(f"@{label}" for label in labels)]
    if braces:
        parts.append(f"{{~ {braces}}}" if meaning.is_promise else f"{{{braces}}}")
    return " ".join(filter(None, parts))
