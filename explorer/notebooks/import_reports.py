"""Makes the report that stays with a system after an import."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from conventions.editing.joining import SetAside
from conventions.formats.imports.result import Question, Trouble, Unread
from explorer.models import ImportReport
from explorer.notebooks.import_plans import Plan, Promised

MOST_KEPT = 2000  # Lines in each of a report's lists.
LONGEST_KEPT = 300  # Characters in each of those lines.
ROWS_KEPT = 3  # Of each table whose auction was not given.

T = TypeVar("T")


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_KEPT else f"{text[: LONGEST_KEPT - 1]}…"


def _unread(line: Unread) -> dict[str, Any]:
    return line._replace(text=_short(line.text), cause=_short(line.cause))._asdict()


def _set_aside(row: SetAside) -> dict[str, Any]:
    return _unread(Unread(row.note, 0, row.text, row.cause))


def _question(question: Question) -> dict[str, Any]:
    rows = [_short(row) for row in question.rows[:ROWS_KEPT]]
    return {**question.place._asdict(), "heading": _short(question.heading), "rows": rows}


def _list_of(items: Sequence[T], kept: Callable[[T], dict[str, Any]]) -> dict[str, Any]:
    return {"count": len(items), "lines": [kept(item) for item in items[:MOST_KEPT]]}


def report_of(plan: Plan, promised: Promised) -> ImportReport:
    """Unsaved, and of no system yet."""
    imported, code_pages = plan.imported, defaultdict(list)
    for file, encoding in imported.code_pages.items():
        code_pages[encoding].append(file)
    lists = {str(trouble): _list_of(imported.lines_with(trouble), _unread) for trouble in Trouble}
    lists["questions"] = _list_of(plan.open_questions, _question)
    lists["repeats"] = _list_of(plan.repeats, _set_aside)
    lists["misfits"] = _list_of(plan.misfits, _set_aside)
    return ImportReport(
        format=imported.format,
        note_count=len(plan.notes),
        code_pages=code_pages,
        lists=lists,
        promises=promised.rows,
        remark=promised.remark,
    )
