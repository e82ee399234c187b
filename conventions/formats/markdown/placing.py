"""Puts each row in its auctions, and lists what defines nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import NamedTuple

from conventions.call import Call
from conventions.errors import Illegal, Unreadable
from conventions.formats.imports.choices import Place
from conventions.formats.imports.result import Trouble, Unread
from conventions.formats.imports.upload import MAX_BYTES
from conventions.formats.markdown.answers import OPENINGS
from conventions.formats.markdown.calls import Row
from conventions.formats.markdown.cues import Cue, read_cue, sentences
from conventions.formats.markdown.frames import (
    Frame,
    Turns,
    spelt,
)
from conventions.formats.markdown.headings import under
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import (
    Item,
    has_rows,
    is_sequence,
    literal_calls,
    rows_of,
    walk,
)
from conventions.formats.markdown.questions import sharing
from conventions.formats.markdown.rivals import Rivals
from conventions.formats.markdown.routes import (
    MOST_ROUTES,
    START,
    Route,
    follow,
    follow_all,
)
from conventions.formats.markdown.seen import Seen
from conventions.formats.markdown.settling import Settler, Table, put_below_first
from conventions.system import Scope
from conventions.tables.limits import MAX_SEQUENCES

_OTHER_SEAT = "the passes before the opening do not fit its heading's seats"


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
    in_words: Branch | None  # If its row is such as "New suit", which yields to any exact row.


def _call_key(route: Route) -> Turns:
    """The calls up to the route's last, which is there even if it is a pass before the opening."""
    assert route.last is not None
    return route.sequence if route.sequence[-1:] == (route.last,) else (*route.sequence, route.last)


class Placer:
    """Takes the outlines of an import in order."""

    def __init__(self, answers: Mapping[Place, str], rivals: Rivals) -> None:
        self.file = ""
        self.seen = Seen()
        self.settler = Settler(answers, self.seen, rivals, self.report)
        self.unread: dict[Place, Unread] = {}
        self.standing: dict[Turns, list[_Standing]] = defaultdict(list)
        self._sequences = self._characters = 0

    def report(self, item: Item, cause: str, trouble: Trouble = Trouble.NOT_UNDERSTOOD) -> None:
        unread = Unread(self.file, item.number, plain(item.text), cause, trouble)
        self.unread.setdefault(Place(self.file, item.number), unread)

    def outline(
        self, items: Sequence[Item], frame: Frame, header: Sequence[str] = ()
    ) -> Iterator[Part]:
        """The parts of a list or a table that stands under this frame."""
        for item in walk(items):
            if item.objection:
                self.report(item, item.objection)
        yield from self._parts(items, frame, header)

    def _parts(
        self, items: Sequence[Item], frame: Frame, header: Sequence[str] = ()
    ) -> Iterator[Part]:
        """Parts the items wherever one starts an auction of its own."""
        run: list[Item] = []
        if moved := put_below_first(items, frame, header):
            items = items[: -len(moved)]
            why = f"it and the rows after it are read as following {spelt(frame.routes)}"
            self.report(moved[0], why, Trouble.DOUBT)
        own = [item for item in items if item.row and not is_sequence(item)]
        # In a sheet, an opening may stand alone in the first column, for the rows beside it.
        are_titles = all(item.row and not item.row.meaning and item.children for item in own)
        if own and (frame.routes or not are_titles):
            table = Table(Place(self.file, own[0].number), own, items, header)
            frame = self.settler.settled(table, frame)
            are_titles = False
        for item in items:
            if not item.row and has_rows(item.children):
                yield from self._table(run, frame)
                run = []
                yield [replace(item, children=[])]
                yield from self._parts(item.children, self._lead_in(item, frame))
            elif item.row and (are_titles or is_sequence(item)) and not frame.routes:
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
        return under(self.seen, frame, cue)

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
        return under(self.seen, frame, cue, is_row=True)

    def _apart(self, item: Item, frame: Frame) -> Iterator[Part]:
        """A row whose sequence does not go on from the auction over it, as a table of its own."""
        whole = self._whole(item, frame)
        assert item.row is not None
        start = Branch(START)
        later: list[Part] = []
        if not all(route.expansion.narrow(whole.scope).seats for route in whole.routes):
            whole.unclear(_OTHER_SEAT)
        if not whole.routes:
            if not (frame.question or frame.routes) and (whole.offers or not is_sequence(item)):
                frame.offers = [*(spelt(f.routes) for f in frame.lineage() if f.routes), OPENINGS]
                table = Table(Place(self.file, item.number), [item], [item])
                self.settler.ask(table, [*sharing(frame)])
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
        exact = set(literal_calls([i for i in items if i.row and len(i.row.calls[0].terms) == 1]))
        taken = _taken_from_words(items, parents)
        for item in items:
            if item.row is None:
                for text in walk([item]):
                    self._count(text, len(parents))
                staying += self._text(item, parents, frame, later)
                continue
            try:
                if is_sequence(item):
                    whole = self._whole(item, frame)
                    found = _going_on(whole.routes, parents)
                    if found is None or whole.scope != frame.scope:
                        later += self._apart(item, frame)
                        continue
                    if not found:
                        raise Illegal(whole.why)
                elif item.row.calls[0].is_general:
                    found = self._left_over(item, parents, taken)
                else:
                    found = _calls(item.row, parents, exact)
                if not all(each.route.expansion.narrow(frame.scope).seats for _, each in found):
                    raise Illegal(_OTHER_SEAT)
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

    def _left_over(
        self, item: Item, parents: Sequence[Branch], taken: set[Turns]
    ) -> list[tuple[Branch, Branch]]:
        """The calls of a row in words, less those that have rows of their own. Raises Illegal."""
        assert item.row is not None
        found = [
            (parent, branch)
            for parent, branch in _calls(item.row, parents, set())
            if branch.route.sequence not in taken
        ]
        if not found:
            raise Illegal("each call that it stands for has a row of its own")
        calls = ", ".join(dict.fromkeys(str(branch.route.last) for _, branch in found))
        self.report(item, f"“{item.row.calls[0]}” is read as {calls}", Trouble.DOUBT)
        return found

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
        routes = [route for route in named if route.sequence not in self.seen.names.meanings]
        if not routes or frame.routes != named:
            return None
        self._count(item, len(routes))
        self.seen.names.meanings.update({route.sequence: item.row.meaning for route in routes})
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
        in_words = branch if item.row.calls[-1].is_general else None
        for other in list(self.standing[key]):
            shared = scope & other.scope
            if scope == other.scope and other.in_words and not in_words:
                other.in_words.is_beaten = True
                self.standing[key].remove(other)
            elif scope == other.scope or (all(shared) and shared not in (scope, other.scope)):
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
        self.standing[key].append(
            _Standing(scope, meaning, Place(self.file, item.number), in_words)
        )
        self.seen.names.define(key, branch.route, meaning)


def _taken_from_words(items: Sequence[Item], parents: Sequence[Branch]) -> set[Turns]:
    """The auctions that have exact rows among these items, if any row is in words."""
    rows = rows_of(items)
    exact = [row for row in rows if not row.calls[0].is_general]
    if len(exact) == len(rows):
        return set()
    routes = [parent.route for parent in parents]
    return {route.sequence for row in exact for route in follow_all(row.calls, routes)}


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
