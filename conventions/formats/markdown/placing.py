"""Puts each row in its auctions, asks where they are not clear, and lists what defines nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import NamedTuple

from conventions.call import BIDS, PASS, Call
from conventions.errors import Illegal, Unreadable
from conventions.formats.imports.choices import Place
from conventions.formats.imports.result import Question, Trouble, Unread
from conventions.formats.imports.upload import MAX_BYTES
from conventions.formats.markdown.answers import OPENINGS
from conventions.formats.markdown.calls import Row
from conventions.formats.markdown.cues import Cue, Role, read_cue, sentences
from conventions.formats.markdown.frames import (
    Frame,
    Frames,
    Turns,
    spelt,
    stands_for,
    suits_role,
)
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import Item, has_rows, walk
from conventions.formats.markdown.questions import ask
from conventions.formats.markdown.routes import (
    MOST_ROUTES,
    START,
    Route,
    follow,
    follow_all,
    without_last,
)
from conventions.system import Scope
from conventions.tables.limits import MAX_SEQUENCES

MAX_QUESTIONS = 1_000


@dataclass(eq=False, slots=True)
class Branch:
    """An auction, with the calls that each row below it stands for."""

    route: Route
    turns: Turns = ()  # Those of its own row.
    is_beaten: bool = False  # Whether another row gives the call its meaning.
    below: dict[Item, list["Branch"]] = field(default_factory=dict)


class Placed(NamedTuple):
    """Items that follow the same auctions. Those that are in no branch are text."""

    items: Sequence[Item]
    starts: Sequence[Branch]
    scope: Scope
    header: str = ""  # The names of its columns, which a bid table does not have.


class Description(NamedTuple):
    """What a heading, or the line below it, says of the call that the heading names."""

    item: Item
    frame: Frame
    routes: Sequence[Route]  # The frame's, before its table could cast doubt on them.


Part = Placed | list[Item]  # A list is text.


class _Standing(NamedTuple):
    scope: Scope
    meaning: str
    place: Place


def _call_key(route: Route) -> Turns:
    """The calls up to the route's last, which is there even if it is a pass before the opening."""
    assert route.last is not None
    return route.sequence if route.sequence[-1:] == (route.last,) else (*route.sequence, route.last)


def _literal_calls(items: Sequence[Item]) -> list[Call]:
    firsts = [item.row.calls[0] for item in items if item.row and len(item.row.calls) == 1]
    return [term for each in firsts if each.ours for term in each.terms if isinstance(term, Call)]


def _repeats(row: Row, routes: Sequence[Route]) -> bool:
    """Whether the row is for the very call that ends these auctions."""
    (pattern,) = row.calls
    same = [route for route in routes if route.sequence and stands_for(pattern, route.sequence[-1])]
    return len(same) >= len(pattern.terms) and pattern.terms != (PASS,)


def _starts_a_sequence(row: Row, items: Sequence[Item]) -> bool:
    """Whether it is the 1NT of `1NT` and `1NT-2♣`, which only an opening can be."""
    firsts = (item.row.calls[0] for item in items if item.row and _is_sequence(item))
    return any(first.terms == row.calls[0].terms for first in firsts)


def _is_sequence(item: Item) -> bool:
    return item.row is not None and len(item.row.calls) > 1


class Placer:
    """Takes the outlines of an import in order.

    `disputed` holds the auctions that have tables for different styles, such as two ranges of 1NT.
    """

    def __init__(self, answers: Mapping[Place, str], disputed: frozenset[Turns]) -> None:
        self.answers, self.disputed = answers, disputed
        self.file = ""
        self.frames = Frames()
        self.unread: dict[Place, Unread] = {}
        self.questions: list[Question] = []
        self.standing: dict[Turns, list[_Standing]] = defaultdict(list)
        self._styles: dict[tuple[Turns, Scope, str], set[str]] = defaultdict(set)
        self._sequences = self._characters = 0

    def found_disputed(self) -> frozenset[Turns]:
        return frozenset(key[0] for key, styles in self._styles.items() if len(styles) > 1)

    def report(self, item: Item, cause: str, trouble: Trouble = Trouble.NOT_UNDERSTOOD) -> None:
        unread = Unread(self.file, item.number, plain(item.text), cause, trouble)
        self.unread.setdefault(Place(self.file, item.number), unread)

    def outline(
        self, items: Sequence[Item], frame: Frame, role: Role | None = None
    ) -> Iterator[Part]:
        """The parts of a list or a table that stands under this frame."""
        for item in walk(items):
            if item.objection:
                self.report(item, item.objection)
        yield from self._parts(items, frame, role)

    def _parts(
        self, items: Sequence[Item], frame: Frame, role: Role | None = None
    ) -> Iterator[Part]:
        """Parts the items wherever one starts an auction of its own."""
        run: list[Item] = []
        own = [item for item in items if item.row and not _is_sequence(item)]
        # In a sheet, an opening may stand alone in the first column, for the rows beside it.
        are_titles = all(item.row and not item.row.meaning and item.children for item in own)
        if own and (frame.routes or not are_titles):
            frame = self._settled(own, items, frame, role)
            are_titles = False
        for item in items:
            if not item.row and has_rows(item.children):
                yield from self._table(run, frame)
                run = []
                yield [replace(item, children=[])]
                yield from self._parts(item.children, self._lead_in(item, frame))
            elif item.row and (are_titles or _is_sequence(item)) and not frame.routes:
                yield from self._table(run, frame)
                run = []
                yield from self._apart(item, frame)
            else:
                run.append(item)
        yield from self._table(run, frame)

    def _lead_in(self, item: Item, frame: Frame) -> Frame:
        first, *later = sentences(plain(item.text))
        cue = read_cue(first)
        # What follows "After 1♥-2♥, we use game tries." is a remark, unless it leads in itself.
        if later and not (cue.is_after and cue.sequences and later[-1].endswith(".")):
            cue = read_cue(plain(item.text))
        if item.objection:
            return frame.below(cue).unclear("the line above it is not read as a call")
        return self.frames.under(frame, cue)

    def _settled(
        self, own: Sequence[Item], items: Sequence[Item], frame: Frame, role: Role | None
    ) -> Frame:
        """The frame that these rows of one call follow, once any question is asked or answered."""
        first = own[0]
        assert first.row is not None
        calls = _literal_calls(own)
        kept: Sequence[Route] = ()
        is_lowest = calls[:1] == [BIDS[0]]  # Nothing comes before 1♣.
        is_low = bool(calls) and calls[0].is_bid and calls[0].level == 1
        are_openings = is_lowest or (is_low and _starts_a_sequence(first.row, items))
        if frame.routes and not frame.is_answered:
            frame = self._as_rows_suit(own, frame, role)
            kept = self._undisputed(frame)
        elif are_openings and not (frame.routes or frame.is_contested or frame.condition):
            frame = frame.below(Cue(frame.cue.text))
            frame.routes = [START] if all(frame.scope) else []
        frame.calls.update(calls)
        self.frames.has_had_table(frame)
        if not (frame.routes or frame.question):
            self._ask(own, frame)
        if frame.routes:
            return frame
        if kept:
            for item in walk(own):
                if item.row:
                    self.report(item, f"read only after {spelt(kept)}: {frame.why}", Trouble.DOUBT)
            frame.routes, frame.question = kept, None
        return frame

    def _as_rows_suit(self, own: Sequence[Item], frame: Frame, role: Role | None) -> Frame:
        """The frame, unless the rows themselves tell against its auction."""
        rows = [item.row for item in own if item.row]
        illegal = [not follow_all(row.calls, frame.routes) for row in rows]
        repeats = [_repeats(row, frame.routes) for row in rows]
        if repeats[0] and not frame.cue.is_after:
            # Under "1NT", the first row may describe the 1NT itself.
            before = frame.below(Cue(frame.cue.text))
            before.routes = without_last(frame.routes)
            why = f"its first row repeats the last call of {spelt(frame.routes)}"
            return before if all(repeats) else before.unclear(why, before.routes, frame.routes)
        if 3 * sum(illegal) > len(rows) or (illegal[0] and rows[0].calls[0].terms[0] in BIDS):
            return frame.unclear(f"not all its calls can follow {spelt(frame.routes)}")
        if not suits_role(frame.routes, role):
            return frame.unclear(
                f"after {spelt(frame.routes)} it is the other player's turn", frame.routes
            )
        return frame

    def _undisputed(self, frame: Frame) -> Sequence[Route]:
        """Makes the frame unclear if it is one of several styles. Returns what is clear anyway."""
        routes = frame.routes
        for route in routes:
            for kind, style in frame.styles.items():
                if route.sequence:
                    self._styles[route.sequence, frame.scope, kind].add(style)
        kept = [
            route
            for route in routes
            if not any(
                route.sequence[:end] in self.disputed for end in range(1, len(route.sequence) + 1)
            )
        ]
        if not frame.styles or len(kept) == len(routes):
            return ()
        lost = spelt([route for route in routes if route not in kept])
        frame.unclear(f"{lost} has tables for different ranges or styles", routes)
        return kept

    def _ask(self, own: Sequence[Item], frame: Frame) -> None:
        if len(self.questions) >= MAX_QUESTIONS:
            raise Unreadable(f"More than {MAX_QUESTIONS:,} tables have no clear auction.")
        place = Place(self.file, own[0].number)
        self.questions.append(ask(place, own, frame, self.answers.get(place)))

    def _table(self, items: list[Item], frame: Frame) -> Iterator[Part]:
        rows = [at for at, item in enumerate(items) if item.row]
        if not (rows and frame.routes):
            self._leave(items, frame)
            if items:
                yield items
            return
        while rows[-1] + 1 < len(items) and items[rows[-1] + 1].objection:
            rows.append(rows[-1] + 1)
        first, end = rows[0], rows[-1] + 1
        starts = [Branch(route) for route in frame.routes]
        later: list[Part] = []
        within = self._place(items[first:end], starts, frame, later)
        placed = [Placed(within, starts, frame.scope)] if within else []
        yield from filter(None, [items[:first], *placed, *later, items[end:]])

    def _leave(self, items: Sequence[Item], frame: Frame) -> None:
        """Lists the rows of a table that waits for an answer."""
        for item in walk(items):
            if item.row:
                self.report(item, f"its auction is not clear: {frame.why}")

    def _whole(self, item: Item, frame: Frame) -> Frame:
        """The frame after a row that holds a sequence."""
        assert item.row is not None
        cue = Cue(item.row.meaning[:200], (item.row.calls, *item.row.others))
        return self.frames.under(frame, cue, is_row=True)

    def _apart(self, item: Item, frame: Frame) -> Iterator[Part]:
        """A row whose sequence does not go on from the auction over it, as a table of its own."""
        whole = self._whole(item, frame)
        assert item.row is not None
        start = Branch(START)
        later: list[Part] = []
        if not whole.routes:
            if not (frame.question or frame.routes) and (whole.offers or not _is_sequence(item)):
                frame.offers = [*(spelt(f.routes) for f in frame.lineage() if f.routes), OPENINGS]
                self._ask([item], frame)
                if frame.routes:
                    yield from self._table([item], frame)
                    return
            self._leave([item], whole)
            yield [item]
            return
        start.below[item] = [Branch(route, _call_key(route)) for route in whole.routes]
        self._define(item, start.below[item], whole, later)
        yield Placed([item], [start], whole.scope)
        yield from later

    def _place(
        self, items: Sequence[Item], parents: Sequence[Branch], frame: Frame, later: list[Part]
    ) -> list[Item]:
        """Finds the calls of each row. Returns the items that stay in this table."""
        staying: list[Item] = []
        exact = set(_literal_calls([i for i in items if i.row and len(i.row.calls[0].terms) == 1]))
        for item in items:
            if item.row is None:
                for text in walk([item]):
                    self._count(text, len(parents))
                staying += self._text(item, parents, frame, later)
                continue
            try:
                if _is_sequence(item):
                    whole = self._whole(item, frame)
                    found = _going_on(whole.routes, parents)
                    if found is None or whole.scope != frame.scope:
                        later += self._apart(item, frame)
                        continue
                    if not found:
                        raise Illegal(whole.why)
                else:
                    found = _calls(item.row, parents, exact)
                if not all(each.route.expansion.narrow(frame.scope).seats for _, each in found):
                    raise Illegal("the passes before the opening do not fit its heading's seats")
            except Illegal as error:
                self.report(item, str(error))
                for child in walk(item.children):
                    if child.row:
                        self.report(child, f"it is below line {item.number}, which defines nothing")
            else:
                for parent, branch in found:
                    parent.below.setdefault(item, []).append(branch)
                self._define(item, [branch for _, branch in found], frame, later)
            staying.append(item)
        return staying

    def _text(
        self, item: Item, parents: Sequence[Branch], frame: Frame, later: list[Part]
    ) -> list[Item]:
        """An item that is no row. Any rows below it join this table, or start one of their own."""
        if not has_rows(item.children):
            return [item]
        inner = self._lead_in(item, frame)
        is_same = spelt(inner.routes) == spelt(frame.routes) and inner.scope == frame.scope
        if inner.routes and is_same:
            return [replace(item, children=[]), *self._place(item.children, parents, frame, later)]
        parts = list(self._parts(item.children, inner))
        if not any(isinstance(part, Placed) for part in parts):
            return [item]
        later += [[replace(item, children=[])], *parts]
        return []

    def _count(self, item: Item, copies: int) -> None:
        self._sequences += copies * bool(item.row)
        self._characters += copies * len(item.text)
        if self._sequences > MAX_SEQUENCES or self._characters > 2 * MAX_BYTES:
            raise Unreadable(
                f"Written out, the tables hold more than {MAX_SEQUENCES:,} sequences or "
                f"{2 * MAX_BYTES >> 20} MB, which is the most for an import."
            )

    def described(self, description: Description) -> Placed | None:
        """The row for a call that a heading names, unless the call has a row of its own."""
        item, frame, named = description
        assert item.row is not None
        routes = [route for route in named if route.sequence not in self.frames.meanings]
        if not routes or frame.routes != named:
            return None
        self._count(item, len(routes))
        self.frames.meanings.update({route.sequence: item.row.meaning for route in routes})
        start = Branch(START, below={item: [Branch(route, route.sequence) for route in routes]})
        return Placed([item], [start], frame.scope)

    def _define(
        self, item: Item, branches: Sequence[Branch], frame: Frame, later: list[Part]
    ) -> None:
        assert item.row is not None
        self._count(item, len(branches))
        for branch in branches:
            if item.row.meaning:
                self._claim(item, branch, frame.scope)
        for doubt in filter(None, [item.row.objection, *(each.route.doubt for each in branches)]):
            self.report(item, doubt, Trouble.DOUBT)
        if item.children:
            inner = frame.below(Cue())
            inner.routes, inner.is_contested = [branch.route for branch in branches], False
            inner.is_answered = frame.is_answered
            item.children = self._place(item.children, branches, inner, later)

    def _claim(self, item: Item, branch: Branch, scope: Scope) -> None:
        """Gives the call this row's meaning, unless an earlier row has given it another."""
        assert item.row is not None
        key, meaning = _call_key(branch.route), item.row.meaning
        scope = branch.route.expansion.narrow(scope) if branch.route.sequence else scope
        for other in self.standing[key]:
            shared = scope & other.scope
            if scope == other.scope or (all(shared) and shared not in (scope, other.scope)):
                if other.meaning != meaning:
                    branch.is_beaten = True
                    where = f"line {other.place.line}"
                    if other.place.file != self.file:
                        where = f"{other.place.file}, {where}"
                    words = shorten(other.meaning[:200], 60, placeholder="…")
                    cause = f"{'-'.join(map(str, key))} means “{words}”, from {where}"
                    self.unread.pop(Place(self.file, item.number), None)
                    self.report(item, f"{cause}, since the first definition stands", Trouble.CLASH)
                return
        self.standing[key].append(_Standing(scope, meaning, Place(self.file, item.number)))
        self.frames.meanings.setdefault(key, meaning)


def _branch(parent: Branch, route: Route) -> Branch:
    return Branch(route, _call_key(route)[len(parent.route.sequence) :])


def _calls(row: Row, parents: Sequence[Branch], exact: set[Call]) -> list[tuple[Branch, Branch]]:
    """The calls of a row after each auction. A variable leaves out those with rows of their own."""
    found, objection = [], "each call that it stands for has a row of its own"
    is_variable = not all(isinstance(term, Call) for term in row.calls[0].terms)
    for parent in parents:
        try:
            routes = follow(row.calls, parent.route, row.meaning)
        except Illegal as error:
            objection = str(error)
            continue
        for route in routes:
            is_new = is_variable and route.bindings != parent.route.bindings and len(routes) > 1
            if not (is_new and route.last and route.last.call in exact):
                found.append((parent, _branch(parent, route)))
    if len(found) > MOST_ROUTES:
        raise Illegal(f"it stands for more than {MOST_ROUTES} auctions")
    if not found:
        raise Illegal(objection)
    return found


def _going_on(
    routes: Sequence[Route], parents: Sequence[Branch]
) -> list[tuple[Branch, Branch]] | None:
    """Each route, after the parent that it goes on from. It is None if one goes on from none."""
    found = []
    for route in routes:
        for parent in parents:
            length = len(parent.route.sequence)
            if route.sequence[:length] == parent.route.sequence and len(route.sequence) > length:
                found.append((parent, _branch(parent, route)))
                break
        else:
            return None
    return found
