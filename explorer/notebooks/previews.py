"""Reads a waiting upload, once for each state of its choices, and imports it once."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.contrib.auth.models import User

from conventions.errors import BridgeError, Unreadable
from conventions.formats.imports.choices import Choices, Format
from conventions.formats.imports.result import Imported
from conventions.formats.imports.titles import title_in
from conventions.formats.imports.upload import Upload
from conventions.formats.notes import read_notes
from explorer import access
from explorer.locks import Overtaken, check_then_write, one_editor
from explorer.models import ImportReport, Notebook, PendingImport
from explorer.notebooks.boxes import Said, choices_of, wishes_of
from explorer.notebooks.caches import MEGABYTE, SizedCache
from explorer.notebooks.import_plans import PASTED, Plan, plan_for
from explorer.notebooks.importing import CheckedImport
from explorer.notebooks.pending import files_of, find, is_imported, pasted_text

T = TypeVar("T")

_BYTES_A_CHARACTER, _BYTES_A_LINE, _BYTES_AN_ENTRY = 6, 400, 2000


class _Kept(NamedTuple):
    state: str  # A digest of all that the value depends on.
    value: Any
    refusal: str = ""


class Source(NamedTuple):
    """The files of an upload, unpacked and as they were sent."""

    names: list[str]
    lines: dict[str, list[str]]  # Of those that are text.


# By upload and stage. Only the latest state is kept, so that mending does not fill the cache.
_kept = SizedCache[tuple[str, str], _Kept](150 * MEGABYTE)
_lock = Lock()
_working: WeakValueDictionary[tuple[str, str], Any] = WeakValueDictionary()


def _once(
    pending: PendingImport,
    stage: str,
    given: object,
    make: Callable[[], T],
    size: Callable[[T], int],
) -> T:
    """What `make` returns or refuses, for as long as the files and what is `given` are the same."""
    key = pending.key, stage
    state = sha256(ascii([pending.digest, given]).encode()).hexdigest()
    with _lock:
        turn = _working.setdefault(key, Lock())
    with turn:
        kept = _kept.get(key)
        if kept is None or kept.state != state:
            _kept.discard(key)
            try:
                kept = _Kept(state, make())
            except BridgeError as error:
                kept = _Kept(state, None, str(error))
            _kept.put(key, kept, _BYTES_AN_ENTRY + (0 if kept.refusal else size(kept.value)))
    if kept.refusal:
        raise Unreadable(kept.refusal)
    value: T = kept.value
    return value


def source_of(pending: PendingImport) -> Source:
    encoding = choices_of(pending.said).encoding

    def unpack() -> Source:
        upload, lines = Upload(files_of(pending), Choices(encoding=encoding)), {}
        for name in upload.data:
            with suppress(Unreadable):  # The reader says what is wrong with such a file.
                lines[name] = upload.text(name).split("\n")
        return Source(list(upload.data), lines)

    def size(source: Source) -> int:
        return sum(60 + 2 * len(line) for lines in source.lines.values() for line in lines)

    return _once(pending, "source", encoding, unpack, size)


def _size_of(imported: Imported) -> int:
    characters = sum(len(note.body) for note in imported.notes)
    return _BYTES_A_CHARACTER * characters + _BYTES_A_LINE * len(imported.unread)


def target_of(said: Said, owner: User) -> Notebook | None:
    """The system that the notes are to join, if any. Raises Unreadable."""
    into = said.get("into", "")
    if not into:
        return None
    is_id = into.isdecimal() and len(into) < 19
    found = access.editable(owner).filter(pk=int(into)).first() if is_id else None
    if found is None:
        raise Unreadable("The system that you chose is gone, or you may no longer edit it.")
    return found


def plan_of(pending: PendingImport) -> Plan:
    """Raises Unreadable if nothing can be imported as the choices stand."""
    choices, into = choices_of(pending.said), target_of(pending.said, pending.owner)

    def read() -> Imported:
        imported = read_notes(files_of(pending), choices)
        if imported.title != PASTED or imported.format is Format.BBOALERT:
            return imported
        return imported._replace(title=title_in(pasted_text(pending) or "") or PASTED)

    return _once(
        pending,
        "plan",
        (choices, into and into.revision),
        lambda: plan_for(_once(pending, "read", choices, read, _size_of), into),
        lambda plan: plan.system.workload.memory,
    )


def _check_answers(plan: Plan) -> None:
    for question in plan.imported.questions:
        if question.objection:
            raise Unreadable(
                f"The auction that you gave at line {question.place.line} cannot be used. "
                "Correct it under Questions, or empty its box."
            )


def import_once(owner: User, key: str, shown: Said) -> ImportReport:
    """Imports an upload, unless it has been already. Raises Unreadable.

    `shown` has the boxes of the page on which Import was pressed. They outrank another tab's.
    """

    def report_if_done() -> ImportReport | None:
        now = find(owner, key)
        return now.report if is_imported(now) else None

    def attempt() -> ImportReport:
        pending = find(owner, key)
        if pending.report and is_imported(pending):
            return pending.report
        if shown.get("into", "") != pending.said.get("into", ""):
            raise Unreadable("These notes are now to go elsewhere. Check this preview first.")
        plan = plan_of(pending)
        _check_answers(plan)
        checked = CheckedImport(plan, wishes_of(pending.said | dict(shown)))
        with one_editor():
            now = find(owner, key)
            if (now.report_id, now.digest, now.said) != (
                pending.report_id,
                pending.digest,
                pending.said,
            ):
                raise Overtaken
            report = checked.store(owner)
            PendingImport.objects.filter(pk=pending.pk).update(report=report)
        return report

    try:
        return check_then_write(attempt)
    except Unreadable:  # The first of two taps may have taken the name.
        if report := report_if_done():
            return report
        raise
