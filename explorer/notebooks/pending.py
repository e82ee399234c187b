"""Keeps an upload, with its mends and answers, from its first preview until it expires."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from conventions.errors import Unreadable
from conventions.formats.imports.choices import Choices, Place
from conventions.formats.imports.upload import Upload, check_size, plain_path
from explorer.locks import one_editor
from explorer.models import Notebook, PendingImport, with_lf
from explorer.models.imports import WAITING_TIME
from explorer.notebooks.boxes import LineBox, Said, is_line_box
from explorer.notebooks.import_plans import PASTED
from explorer.notebooks.importing import added_notes

MOST_WAITING = 10  # For each user.
MOST_SAID = 1_000_000  # Characters, in all the boxes of one upload.


class Typed(NamedTuple):
    """What one press of a button on the preview sends."""

    changed: Said  # The boxes that differ from how the page drew them.
    digest: str  # The upload's, when the page was drawn.
    text: str | None = None  # The pasted text, if it was on the page and has been changed.
    text_before: str = ""  # Its `text_digest`, as the page drew it.


class TextOvertaken(Unreadable):
    """The pasted text was changed on two pages at once."""


def _live() -> QuerySet[PendingImport]:
    return PendingImport.objects.filter(touched__gt=timezone.now() - WAITING_TIME).defer("packed")


def expire() -> None:
    PendingImport.objects.filter(touched__lte=timezone.now() - WAITING_TIME).delete()


def find(owner: User, key: str) -> PendingImport:
    """Raises Http404 for anyone else's, even to an admin of the site."""
    return get_object_or_404(_live(), owner=owner, key=key)


def is_imported(pending: PendingImport) -> bool:
    """Whether it has been, and that was not undone or its system deleted."""
    report = pending.report
    if report is None or not Notebook.objects.filter(pk=report.notebook_id).exists():
        return False
    return not report.added or added_notes(report).exists()


def waiting(owner: User) -> list[PendingImport]:
    return list(_live().filter(owner=owner, report=None).defer("said"))


def files_of(pending: PendingImport) -> dict[str, bytes]:
    with ZipFile(BytesIO(pending.packed)) as archive:
        return {entry.comment.decode(): archive.read(entry) for entry in archive.infolist()}


def _pack(pending: PendingImport, files: Mapping[str, bytes]) -> None:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number, (name, data) in enumerate(files.items()):
            archive.writestr(str(number), data)
            archive.getinfo(str(number)).comment = name.encode()  # A zip would alter some names.
    contents = sorted((name, sha256(data).digest()) for name, data in files.items())
    pending.packed = packed.getvalue()
    pending.digest = sha256(ascii(contents).encode()).hexdigest()


def _label(files: Mapping[str, bytes]) -> str:
    if PASTED in files:
        start = files[PASTED][:1000].decode(errors="ignore").strip().partition("\n")[0]
        return f"Pasted text: {start.lstrip('#*-+ ')[:40]}".replace("\0", "")
    first, *others = files
    return first[:150] + (f" and {len(others)} more" if others else "")


def as_file(pasted: str) -> bytes:
    return with_lf(pasted).replace("\0", "").encode(errors="replace")


def _make_room(owner: User) -> None:
    """Drops the oldest of those that have been imported, if need be. Raises Unreadable."""
    own = _live().filter(owner=owner)
    if own.count() >= MOST_WAITING:
        done = own.exclude(report=None).last()
        if done is None:
            raise Unreadable(f"You have {MOST_WAITING} uploads waiting. Discard one first.")
        done.delete()


def start(owner: User, files: Mapping[str, bytes], into: str = "") -> PendingImport:
    """Keeps an upload. One that is sent again is found again. Raises Unreadable."""
    files = {plain_path(name): data for name, data in files.items()}
    check_size(sum(map(len, files.values())), len(files))
    # No choice could mend a PDF, or a zip that is damaged or too large.
    Upload(files, Choices()).check_formats()
    fresh = PendingImport(owner=owner, label=_label(files))
    _pack(fresh, files)
    with one_editor():
        expire()
        pending = _live().filter(owner=owner, digest=fresh.digest).first() or fresh
        if pending is fresh:
            _make_room(owner)
        report = pending.report
        if report and (not is_imported(pending) or into not in ("", str(report.notebook_id))):
            pending.report = None
        pending.said["into"], pending.touched = into, timezone.now()
        pending.save()
    return pending


def pasted_text(pending: PendingImport) -> str | None:
    """With its mends. None if nothing was pasted."""
    data = files_of(pending).get(PASTED)
    if data is None:
        return None
    lines = data.decode(errors="replace").split("\n")
    for (file, number), mended in LineBox.MEND.said(pending.said):
        if file == PASTED and 0 < number <= len(lines):
            lines[number - 1] = mended
    return "\n".join(lines)


def text_digest(text: str) -> str:
    return sha256(as_file(text)).hexdigest()


def _numbers(lines: Sequence[str]) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for number, line in enumerate(lines, 1):
        numbers[line].append(number)
    return numbers


def _moved(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The new number of each line that is there as often as it was."""
    before, after = _numbers(old), _numbers(new)
    same = (line for line in before if len(before[line]) == len(after[line]))
    return {was: now for line in same for was, now in zip(before[line], after[line], strict=True)}


def _replace_text(pending: PendingImport, typed: str, digest_before: str) -> None:
    """The mends are in the new text already, and each answer follows its table."""
    old, new = pasted_text(pending), as_file(typed)
    if old is None or new == as_file(old):
        return
    if digest_before != text_digest(old):
        raise TextOvertaken(
            "The text has been changed or mended on another page since this one was opened. "
            "Here is your version: press Update again to use it in place of that one."
        )
    files = files_of(pending) | {PASTED: new}
    check_size(sum(map(len, files.values())))
    moved, said = _moved(old.split("\n"), new.decode().split("\n")), dict(pending.said)
    for kind in LineBox:
        for place, _ in kind.said(said):
            if place.file == PASTED:
                pending.said.pop(kind.at(place), None)
    for (file, line), auction in LineBox.AUCTION.said(said):
        if file == PASTED and line in moved:
            pending.said[LineBox.AUCTION.at(Place(file, moved[line]))] = auction
    pending.label = _label(files)
    _pack(pending, files)


def keep(owner: User, key: str, typed: Typed, unmended: str = "") -> Said:
    """Stores what was typed, and drops the mend in the box `unmended`. Raises Unreadable.

    Returns what could not be stored: the boxes of lines that may have moved since they were drawn.
    """
    with one_editor():
        pending = find(owner, key)
        is_stale = typed.digest != pending.digest
        lost = {n: text for n, text in typed.changed.items() if is_stale and is_line_box(n)}
        pending.said |= {name: text for name, text in typed.changed.items() if name not in lost}
        if not is_stale:
            pending.said.pop(unmended, None)
        if sum(len(name) + len(text) for name, text in pending.said.items()) > MOST_SAID:
            raise Unreadable(f"The mends and answers may have {MOST_SAID:,} characters in all.")
        pending.touched = timezone.now()
        pending.save(update_fields=["said", "touched"])
    if typed.text is not None:
        with one_editor():
            pending = find(owner, key)
            _replace_text(pending, typed.text, typed.text_before)
            pending.save()
    return lost


def reopen(pending: PendingImport) -> None:
    """Lets an upload be imported once more."""
    PendingImport.objects.filter(pk=pending.pk).update(report=None)


def discard(owner: User, key: str) -> None:
    if key.isprintable():
        PendingImport.objects.filter(owner=owner, key=key).delete()
