"""What building a relay's questions finds out about its rows: which ones hands reach."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from conventions.errors import BridgeError
from conventions.hand import Shape
from conventions.relay.definition.syntax import Misdefined, Place, Row, WrittenQuestion
from conventions.sets.regions import Region

MOST_STEPS_BUILT = 12_000  # A whole symmetric relay has about 600.

StepKey = tuple[Row, str]  # A row, and one of its patterns if it has any.


@contextmanager
def on_line(row: Row | WrittenQuestion) -> Iterator[None]:
    """Turns a refusal into a mistake on that line."""
    try:
        yield
    except Misdefined:
        raise
    except BridgeError as error:
        raise Misdefined(row.place, str(error)) from error


class Reach:
    """The rows that were tried, in all the places where their questions are asked."""

    def __init__(self) -> None:
        self.steps_built = 0
        self.is_reached: dict[StepKey, bool] = {}
        self.missed: dict[StepKey, set[Shape]] = {}  # Named outright, but they go another way.
        self.last_rows: list[tuple[Row, Region]] = []  # Those that end the shape, with their hands.

    def spend(self, question: WrittenQuestion) -> None:
        self.steps_built += 1
        if self.steps_built > MOST_STEPS_BUILT:
            cause = f"the questions have more than {MOST_STEPS_BUILT:,} steps, once written out"
            raise Misdefined(question.place, cause)

    def tried(self, row: Row, pattern: str, *, is_reached: bool) -> None:
        if not row.is_unused:
            self.is_reached[row, pattern] = is_reached or self.is_reached.get((row, pattern), False)

    def shown_on(self, shape: Shape) -> Place | None:
        """The row that gives this shape its last answer."""
        return next((row.place for row, hands in self.last_rows if shape in hands.shapes), None)


def doubled(reach: Reach) -> Iterator[tuple[StepKey, Shape, Place]]:
    """Each shape that a row names outright though another row shows it, with that other's line."""
    for key, shapes in reach.missed.items():
        for shape in sorted(shapes, reverse=True):
            if place := reach.shown_on(shape):
                yield key, shape, place


def _on_two_paths(row: Row, shape: Shape, shown: Place) -> str:
    if shown != row.place:
        note = "" if shown.note == row.place.note else f" of “{shown.note}”"
        return f"{shape} is on two paths: it is already shown by line {shown.line}{note}"
    return (
        f"{shape} is on two paths, both of them through this line. A pattern such as 4333 takes "
        "its suits any way round: write 4=3=3=3 for one shape, or check the question's #ORDER and "
        "the suits on the arrows that lead here"
    )


def _not_given(row: Row, pattern: str) -> str:
    answer = pattern or row.figures or row.name or row.words or "this"
    cause = (
        f"no hand answers “{answer}”: earlier rows take all the hands that fit, or none gets here"
    )
    if " or " in (row.condition or "") and "(" not in (row.condition or ""):
        return f"{cause}. Does it need brackets, as in {{(S 4, C 4) or (H 4, D 4)}}?"
    return f"{cause}. To leave a step empty, write “unused”"


def faults_of(reaches: Iterable[Reach]) -> Iterator[Misdefined]:
    """The shapes on two paths, and the answers that no hand gives wherever the relay starts."""
    is_reached: dict[StepKey, bool] = {}
    causes: dict[Place, str] = {}
    for reach in reaches:
        for key, reached in reach.is_reached.items():
            is_reached[key] = reached or is_reached.get(key, False)
        for (row, _), shape, shown in doubled(reach):
            causes.setdefault(row.place, _on_two_paths(row, shape, shown))
    for (row, pattern), reached in is_reached.items():
        if not reached:
            causes.setdefault(row.place, _not_given(row, pattern))
    return (Misdefined(place, cause) for place, cause in sorted(causes.items()))
