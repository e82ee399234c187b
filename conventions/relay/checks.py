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


def _where(place: Place, seen_from: Place) -> str:
    note = "" if place.note == seen_from.note else f" of “{place.note}”"
    return f"line {place.line}{note}"


def doubled(reach: Reach) -> Iterator[tuple[StepKey, Shape, Place]]:
    """Each shape that a row names outright though another row shows it, with that other's line."""
    for key, shapes in reach.missed.items():
        for shape in sorted(shapes, reverse=True):
            if place := reach.shown_on(shape):
                yield key, shape, place


def unreached(reaches: Iterable[Reach]) -> Iterator[Misdefined]:
    """The answers that no hand gives, wherever the relay starts."""
    is_reached: dict[StepKey, bool] = {}
    twice: dict[StepKey, tuple[Shape, Place]] = {}
    for reach in reaches:
        for key, reached in reach.is_reached.items():
            is_reached[key] = reached or is_reached.get(key, False)
        for key, shape, place in doubled(reach):
            twice.setdefault(key, (shape, place))
    for (row, pattern), reached in is_reached.items():
        if reached:
            continue
        if (row, pattern) in twice:
            shape, place = twice[row, pattern]
            cause = f"{shape} is on two paths: it is already shown by {_where(place, row.place)}"
        else:
            answer = pattern or row.figures or row.name or row.words or "this"
            cause = (
                f"no hand answers “{answer}”: earlier rows take all the hands that fit, or none "
                "gets this far. To leave a step empty, write “unused”"
            )
        yield Misdefined(row.place, cause)
