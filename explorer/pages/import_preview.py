"""What the preview of an import shows: one of its tabs, and the last choices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from django.core.paginator import Paginator

from conventions.errors import BridgeError
from conventions.formats.encoding import CODE_PAGES
from conventions.formats.imports.choices import Format, Place
from conventions.formats.imports.result import Question, Switch, Trouble, Unread
from explorer import access
from explorer.models import PendingImport
from explorer.notebooks import previews
from explorer.notebooks.boxes import LineBox, choices_of, option_box, wishes_of
from explorer.notebooks.import_plans import PASTED, Plan
from explorer.notebooks.pending import pasted_text, text_digest
from explorer.pages.import_tree import Tree, tree_at

PER_PAGE = 20
ROWS_SHOWN, ROWS_SENT = 4, 200  # Of a table whose auction is asked for.
LONGEST_MENDED = 5000  # A longer line is mended in its file.
MOST_CALLS_PROMISED = 5000  # In a larger import, reading the words would slow every mend.

TABS = {
    "questions": "Questions",
    "options": "Options",
    "tree": "Tree",
    Trouble.NOT_UNDERSTOOD: "Not understood",
    Trouble.CLASH: "Defined twice",
    Trouble.DOUBT: "Read two ways",
    "repeats": "Already defined",
    "misfits": "Would not fit",
    "mended": "Mended",
    "notes": "Notes",
    "text": "Pasted text",
}


class Tab(NamedTuple):
    name: str
    label: str
    figure: int | None


class Line(NamedTuple):
    """A line of a file, with all that is said of it."""

    place: Place
    causes: list[str]
    text: str  # As it is listed.
    box: str = ""  # Empty if it cannot be mended here.
    now: str = ""  # The whole line, with its mend.
    original: str | None = None  # If it has been mended.
    above: str = ""  # The line before it, by which to judge its indentation.


class Asked(NamedTuple):
    question: Question
    box: str
    answer: str
    rows: Sequence[str]
    later_rows: Sequence[str]  # Those that are folded away.
    more_rows: int  # Those past the limit on that.
    cause: str  # Why it is asked, until it is answered.
    lines: list[Line]  # Its rows to be mended, if that was asked for.


class Group(NamedTuple):
    """Options of which only one can be on, each with the name of its box."""

    switches: list[tuple[Switch, str]]

    @property
    def name(self) -> str:
        return self.switches[0][1]

    @property
    def chosen(self) -> str:
        return next((box for switch, box in self.switches if switch.is_on), "")


def _by_line(listed: Iterable[Unread]) -> list[list[Unread]]:
    """A line that is listed twice still has one box."""
    lines = defaultdict(list)
    for unread in listed:
        lines[unread.file, unread.line].append(unread)
    return list(lines.values())


def _groups(switches: Iterable[Switch]) -> list[Group]:
    groups = defaultdict(list)
    for switch in switches:
        key = (switch.group, "") if switch.group else ("", switch.name)
        groups[key].append((switch, option_box(switch.name)))
    return [Group(each) for each in groups.values()]


class Preview:
    """`query` names the tab, its page, and the place in the tree or the question to mend."""

    def __init__(self, pending: PendingImport, query: Mapping[str, str]) -> None:
        self.pending, self.said = pending, pending.said
        self.choices, self.wishes = choices_of(self.said), wishes_of(self.said)
        self.source = previews.source_of(pending)
        self.plan: Plan | None = None
        self.refusal = ""
        try:
            self.plan = previews.plan_of(pending)
        except BridgeError as error:
            self.refusal = str(error)
        self.lists = self._lists()
        self.tabs = [Tab(name, TABS[name], self._figure(name)) for name in TABS if self._has(name)]
        names = [tab.name for tab in self.tabs]
        self.tab = query["tab"] if query.get("tab") in names else self._first_tab(names)
        self.paged = Paginator(self.lists.get(self.tab, []), PER_PAGE).get_page(query.get("page"))
        self.at = query.get("at", "")

    def _lists(self) -> dict[str, Sequence[Any]]:
        lists: dict[str, Sequence[Any]] = {"mended": sorted(self.choices.mended)}
        if plan := self.plan:
            lists |= {kind: _by_line(plan.lines_with(kind)) for kind in Trouble}
            lists |= {"questions": plan.imported.questions, "notes": plan.notes}
            lists |= {"repeats": plan.repeats, "misfits": plan.misfits}
            lists["options"] = _groups(plan.imported.switches)
        return lists

    def _has(self, tab: str) -> bool:
        if tab == "tree":
            return self.plan is not None
        return PASTED in self.source.lines if tab == "text" else bool(self.lists.get(tab))

    def _figure(self, tab: str) -> int | None:
        if self.plan and tab == "questions":
            return sum(not question.is_answered for question in self.plan.imported.questions)
        return len(self.lists[tab]) if tab in self.lists else None

    def _first_tab(self, names: Sequence[str]) -> str:
        if self.plan is None:
            return names[-1] if names else ""
        if self.plan.open_questions:
            return "questions"
        return "options" if "options" in names else "tree"

    def _line(self, place: Place, causes: list[str], text: str) -> Line:
        lines, mended = self.source.lines.get(place.file, []), self.choices.mended
        if not 0 < place.line <= len(lines) or len(lines[place.line - 1]) > LONGEST_MENDED:
            return Line(place, causes, text)
        original, before = lines[place.line - 1], Place(place.file, place.line - 1)
        above = mended.get(before, lines[before.line - 1] if before.line else "")
        now = mended.get(place, original)
        box = LineBox.MEND.at(place)
        return Line(place, causes, text, box, now, original if place in mended else None, above)

    @property
    def lines(self) -> list[Line]:
        if self.tab == "mended":
            return [self._line(place, [], "") for place in self.paged]
        return [
            self._line(Place(same[0].file, same[0].line), [u.cause for u in same[:5]], same[0].text)
            for same in self.paged
        ]

    def _asked(self, question: Question, *, to_mend: bool) -> Asked:
        waiting = self.plan.waiting_rows.get(question.place, []) if self.plan else []
        rows = [row.text for row in waiting] or question.rows
        mendable = waiting[:ROWS_SENT] if to_mend else []
        return Asked(
            question,
            LineBox.AUCTION.at(question.place),
            self.choices.auctions.get(question.place, ""),
            rows[:ROWS_SHOWN],
            rows[ROWS_SHOWN:ROWS_SENT],
            len(rows[ROWS_SENT:]),
            waiting[0].cause if waiting else "",
            [self._line(Place(row.file, row.line), [], row.text) for row in mendable],
        )

    @property
    def questions(self) -> list[Asked]:
        """This page's, or else the one whose rows are being mended."""
        place = LineBox.AUCTION.place_of(self.at)
        chosen = [q for q in self.lists["questions"] if q.place == place and not q.is_answered]
        return [self._asked(each, to_mend=bool(chosen)) for each in chosen or self.paged]

    @property
    def shows_promises(self) -> bool:
        plan = self.plan
        return bool(plan and self.wishes.read_words and plan.call_count <= MOST_CALLS_PROMISED)

    @property
    def tree(self) -> Tree | None:
        plan = self.plan
        return tree_at(plan, self.at, with_promises=self.shows_promises) if plan else None

    @property
    def pasted(self) -> tuple[str, str]:
        """The text and its digest."""
        text = pasted_text(self.pending) or ""
        return text, text_digest(text)

    @property
    def name(self) -> str:
        return self.wishes.name or (self.plan.title if self.plan else "")

    @property
    def has_several_files(self) -> bool:
        return len(self.source.names) > 1

    @property
    def code_pages(self) -> list[tuple[str, str]]:
        used = self.plan.imported.code_pages if self.plan else {}
        return [(PurePosixPath(file).name, CODE_PAGES[name]) for file, name in used.items()]

    @property
    def menus(self) -> dict[str, list[tuple[str, str]]]:
        """What each menu offers, after its first entry."""
        systems = access.editable(self.pending.owner).values_list("pk", "name", "slug")
        return {
            "format": [(each, each.label) for each in Format],
            "main": [(name, name) for name in sorted(self.source.lines)],
            "encoding": list(CODE_PAGES.items()),
            "into": [(str(pk), f"{name} ({slug})") for pk, name, slug in systems],
        }
