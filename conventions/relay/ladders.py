"""Works out the rungs of a written question about strength."""

import re
from collections.abc import Iterator
from dataclasses import replace

from conventions.errors import Illegal, Unreadable
from conventions.relay.checks import Reach, on_line
from conventions.relay.conditions import Conditions
from conventions.relay.definition.syntax import OFF, Asks, Misdefined, Row, WrittenQuestion
from conventions.relay.definition.terms import Terms
from conventions.relay.strength import Extras, Ladder, Rung
from conventions.sets.exact import ANY_SHAPE, HandSet
from conventions.sets.regions import Region
from conventions.wording import span, uncapitalised


class LadderBuilder:
    """Builds the ladders of one relay. Its methods raise Misdefined."""

    def __init__(self, conditions: Conditions, reach: Reach, floor: int) -> None:
        self.conditions, self.reach, self.floor = conditions, reach, floor
        self.definition = conditions.definition
        self.scale = self.definition.scale
        self._built: dict[tuple[str, Terms, int], Ladder] = {}
        self._possible = Region.of_shapes(self.scale).strengths

    def extras(self, terms: Terms) -> Extras | None:
        written, scale = self.definition.extras, self.scale
        if written is None:
            return None
        ladder = self._ladder(written, terms, scale.every_strength)
        strengths = sum(rung.strengths for rung in ladder.rungs)
        hands, others = (
            HandSet(strengths=each, scale=scale)
            for each in (strengths, scale.every_strength ^ strengths)
        )
        return Extras(written.name, ladder, hands, others)

    def ladder(self, name: str, terms: Terms, arriving: int) -> Ladder:
        """The named question, for hands of these strengths."""
        key = name, terms._replace(suits=()), arriving
        if key not in self._built:
            self._built[key] = self._ladder(self.definition.questions[name], key[1], arriving)
        return self._built[key]

    def _lowest(self, arriving: int) -> int:
        """The least count that the teller can still hold."""
        return max(self.floor, self.scale.count_range(arriving & self._possible)[0])

    def _counts(self, row: Row, terms: Terms, arriving: int) -> tuple[int, int]:
        """The least and the most that a row's figures allow."""
        lowest = self._lowest(arriving)
        if several := re.fullmatch(r"lowest (\d)", row.figures):
            return lowest, lowest + max(int(several[1]), 1) - 1
        figures = Terms(numbers=(*terms.numbers, ("lowest", lowest))).with_numbers(row.figures)
        found = re.fullmatch(r"(\d\d?)(?: ?[-–] ?(\d\d?)|(\+))?", figures)
        if found is None:
            raise Unreadable(f"“{row.figures}” is not a count, such as 3, 0-2 or 5+")
        low, high = int(found[1]), self.scale.most if found[3] else int(found[2] or found[1])
        if low > self.scale.most:
            raise Illegal(f"the pack has only {self.scale.most} {self.scale.plural}")
        if high < low:
            raise Unreadable(f"the range {figures} runs backwards")
        return low, high

    def _rows(self, written: WrittenQuestion, terms: Terms, arriving: int) -> Iterator[Row]:
        """Its rows, with "and so on" written out."""
        yield from written.rows
        if written.goes_on:
            last = written.rows[-1]
            _, high = self._counts(last, terms, arriving)
            for count in range(high + 1, self.scale.most + 1):
                yield replace(last, name="", figures=str(count), arrow=None)

    def _strengths(self, row: Row, terms: Terms) -> int:
        if row.condition is None:
            return self.scale.every_strength
        parts = self.conditions.region(row.condition, terms).parts
        if any(shapes != ANY_SHAPE for _, shapes in parts):
            raise Illegal("a row about strength cannot go by shape")
        return sum(strengths for strengths, _ in parts)

    def _rung(self, row: Row, terms: Terms, arriving: int, *, is_first: bool) -> Rung:
        scale, strengths = self.scale, self._strengths(row, terms)
        if row.is_unused:
            return Rung("an unused step", 0, 0, 0, is_plain=False)
        if not row.figures:
            low, high = scale.count_range(strengths) if strengths else (0, 0)
            words = self.conditions.words(row, terms)
            return Rung(words, strengths, low, high, is_plain=False)
        low, high = self._counts(row, terms, arriving)
        text = scale.in_words(span(low, None if row.figures.endswith("+") else high))
        if is_first:  # A hand below the ladder has no step of its own.
            if low > self._lowest(arriving):
                text = scale.in_words(span(self._lowest(arriving), high))
            strengths &= scale.counting(0, high)
        else:
            strengths &= scale.counting(low, high)
        if row.condition is not None:
            text += f" with {self.conditions.words(row, terms)}"
        return Rung(text, strengths, low, high, is_plain=row.condition is None)

    def _ladder(self, written: WrittenQuestion, terms: Terms, arriving: int) -> Ladder:
        rungs: list[Rung] = []
        left, is_extras = self.scale.every_strength, written.about is Asks.EXTRAS
        for row in self._rows(written, terms, arriving):
            self.reach.spend(written)
            with on_line(row):
                is_first = not is_extras and left == self.scale.every_strength
                rung = self._rung(row, terms, arriving, is_first=is_first)
                rung = rung._replace(strengths=rung.strengths & left, topics=row.tags, rule=row.why)
                rung = rung._replace(name=uncapitalised(terms.words(row.name)))
                left &= ~rung.strengths
                taken = rung.strengths & arriving & self._possible
                if row in written.rows:
                    self.reach.tried(row, "", is_reached=bool(taken))
                rungs.append(self._followed(rung, row, terms, taken) if taken else rung)
        if (unanswered := left & arriving & self._possible) and not is_extras:
            count, hcp = self.scale.count_and_hcp((unanswered & -unanswered).bit_length() - 1)
            cause = (
                f"a hand with {self.scale.in_words(str(count))} and {hcp} HCP has no answer to "
                "this. Give it a row, or end with “and so on”"
            )
            raise Misdefined(written.place, cause)
        zooms = not written.goes_on and written.rows[-1].zooms is not False
        topics = self.definition.topics(written.tags)
        return Ladder(uncapitalised(terms.words(written.words)), topics, tuple(rungs), zooms)

    def _followed(self, rung: Rung, row: Row, terms: Terms, taken: int) -> Rung:
        if row.arrow is None or row.arrow.target not in self.definition.questions:
            return rung._replace(is_off=row.arrow is not None and row.arrow.target == OFF)
        then = self.ladder(row.arrow.target, terms.changed(row.arrow.changes), taken)
        return rung._replace(then=then)
