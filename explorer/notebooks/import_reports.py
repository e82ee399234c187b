"""Makes the report that stays with a system after an import."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from conventions.editing.joining import SetAside
from conventions.formats.imports.result import Question, Trouble, Unread
from conventions.lazy import cached_property
from explorer.models import ImportReport, Note
from explorer.notebooks.import_plans import Plan, Promised

MOST_KEPT = 2000  # Lines in each of a report's lists.
LONGEST_KEPT = 300  # Characters in each of those lines.
ROWS_KEPT = 3  # Of each table whose auction was not given, once such rows number MOST_KEPT.
_NOT_LETTERS = re.compile(r"![cdhsCDHS]|[\W_]")  # A note may have ♥ for !h.

T = TypeVar("T")


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_KEPT else f"{text[: LONGEST_KEPT - 1]}…"


def _letters(line: str) -> str:
    """What stays the same when a line is escaped, indented or made a row of text."""
    return _NOT_LETTERS.sub("", line)


class _Entries:
    """Makes the entries of a report's lists, each with the slug of its note if that is certain."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.rows_left = plan, MOST_KEPT

    @cached_property
    def _slugs(self) -> dict[str, str]:
        """By the letters of each line. It is empty for a line that several notes have."""
        slugs: dict[str, str] = {}
        for note in self.plan.notes:
            for letters in filter(None, map(_letters, note.body.split("\n"))):
                slugs[letters] = note.slug if slugs.get(letters, note.slug) == note.slug else ""
        return slugs

    def _slug(self, texts: Iterable[str]) -> str:
        return next(filter(None, (self._slugs.get(_letters(text)) for text in texts if text)), "")

    def unread(self, line: Unread) -> dict[str, Any]:
        kept = line._replace(text=_short(line.text), cause=_short(line.cause))
        return {**kept._asdict(), "slug": self._slug([line.text])}

    def set_aside(self, row: SetAside) -> dict[str, Any]:
        return self.unread(Unread(row.note, 0, row.text, row.cause))

    def question(self, question: Question) -> dict[str, Any]:
        rows = self.plan.waiting_rows[question.place]
        kept = rows[: max(self.rows_left, ROWS_KEPT)]
        self.rows_left -= len(kept)
        return {
            **question.place._asdict(),
            "heading": _short(question.heading),
            "rows": [{"line": row.line, "text": _short(row.text)} for row in kept],
            "more": len(rows) - len(kept),
            "slug": self._slug(question.rows),
        }


def _list_of(items: Sequence[T], kept: Callable[[T], dict[str, Any]]) -> dict[str, Any]:
    return {"count": len(items), "lines": [kept(item) for item in items[:MOST_KEPT]]}


def report_of(plan: Plan, promised: Promised) -> ImportReport:
    """Unsaved, and of no system yet."""
    imported, code_pages = plan.imported, defaultdict(list)
    for file, encoding in imported.code_pages.items():
        code_pages[encoding].append(file)
    entries = _Entries(plan)
    lists = {
        str(trouble): _list_of(plan.lines_with(trouble), entries.unread) for trouble in Trouble
    }
    lists["questions"] = _list_of(plan.open_questions, entries.question)
    lists["repeats"] = _list_of(plan.repeats, entries.set_aside)
    lists["misfits"] = _list_of(plan.misfits, entries.set_aside)
    return ImportReport(
        format=imported.format,
        note_count=len(plan.notes),
        code_pages=code_pages,
        lists=lists,
        promises=promised.rows,
        remark=promised.remark,
    )


def with_notes(report: ImportReport) -> dict[str, dict[str, Any]]:
    """Its lists, with the id and title of each entry's note, if that is known and still there."""
    stored = Note.objects.filter(notebook=report.notebook_id).values_list("slug", "pk", "title")
    notes = {slug: {"note_id": pk, "note_title": title} for slug, pk, title in stored}
    return {
        kind: listed | {"lines": [e | notes.get(e.get("slug", ""), {}) for e in listed["lines"]]}
        for kind, listed in report.lists.items()
    }
