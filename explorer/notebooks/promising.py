"""Adds the promises that a stored system's words state, as one step that can be undone.

A choice names its rows by what they say, never by their lines, so it holds whatever was edited
since the page was drawn.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from hashlib import sha256
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import CharField
from django.db.models.functions import Cast
from django.http import Http404
from reversion.models import Version

from conventions.editing.promises import Proposal, WordsRead, add_promises, read_words
from conventions.tables.effort import TooLarge
from conventions.wording import counted
from explorer import access
from explorer.locks import Overtaken, check_then_write, one_editor
from explorer.markup import lay_out
from explorer.models import Edit, Note, Notebook
from explorer.models.notes import MAX_TEXT
from explorer.notebooks import history
from explorer.notebooks.caches import per_revision
from explorer.notebooks.compiled import Compiled, compiled, system_of
from explorer.notebooks.merging import taken_back
from explorer.notebooks.versions import record_of

# How the comment of such a step begins, by which it is known again.
_ADDED, _UNDID = "Read the words: added", "Read the words: took back"
_BYTES_A_ROW = 600


class Undone(NamedTuple):
    notes: int
    rows_left: int  # Those that have been edited since, and so stay as they are.


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:12]


def key_of(proposal: Proposal) -> str:
    """The same for as long as the row has these calls and words, and gets this promise."""
    place = proposal.note, proposal.calls, proposal.when
    return _digest(*place, proposal.words, proposal.promise)


def key_of_all(proposals: Iterable[Proposal]) -> str:
    return _digest(sorted(map(key_of, proposals)))


def _texts(stored: Compiled) -> list[tuple[str, str]]:
    return [(slug, note.body) for slug, note in stored.notes.items()]


def words_read(notebook: Notebook) -> WordsRead:
    def read() -> WordsRead:
        stored = compiled(notebook)
        return read_words(_texts(stored), stored.system)

    def size(found: WordsRead) -> int:
        return _BYTES_A_ROW * (len(found.proposals) + len(found.withheld))

    return per_revision(notebook, "words", read, size)


def _check_size(notebook: Notebook, stored: Compiled, bodies: Mapping[int, str]) -> None:
    """Raises TooLarge, as saving those notes one by one would."""
    notes = [copy(note) for note in stored.notes.values()]
    for note in notes:
        note.body = bodies.get(note.pk, note.body)
    system, _ = system_of(notes, limited=not stored.system.workload.is_over)
    for note in (note for note in notes if note.pk in bodies):
        try:
            if len(note.body) > MAX_TEXT:
                raise TooLarge(f"It would have more than {MAX_TEXT:,} characters. Split it.")
            lay_out(note.body, notebook.slug, system, note.slug)
        except TooLarge as error:
            raise TooLarge(f"Note “{note.slug}”: {error}") from None


def _as_it_stands(notebook: Notebook, user: User) -> Notebook:
    found = access.editable(user).filter(pk=notebook.pk).first()
    if found is None:
        raise Http404
    return found


def _write(notebook: Notebook, user: User, bodies: Mapping[int, str], comment: str) -> None:
    with one_editor():
        if _as_it_stands(notebook, user).revision != notebook.revision:
            raise Overtaken
        history.rewrite(bodies, user, comment)


def comment_for(promises: int, notes: int) -> str:
    return f"{_ADDED} {counted(promises, 'promise')} in {counted(notes, 'note')}"


def accept(
    notebook: Notebook, user: User, choose: Callable[[Sequence[Proposal]], Sequence[Proposal]]
) -> Sequence[Proposal]:
    """Adds those that are chosen from the proposals as they now are. Raises TooLarge."""

    def attempt() -> Sequence[Proposal]:
        now = _as_it_stands(notebook, user)
        stored, proposals = compiled(now), words_read(now).proposals
        if _as_it_stands(notebook, user).revision != now.revision:
            raise Overtaken  # The two may be of different texts.
        chosen = choose(proposals)
        if not chosen:
            return chosen
        texts = dict(add_promises(_texts(stored), chosen))
        bodies = {stored.notes[each.note].pk: texts[each.note] for each in chosen}
        _check_size(now, stored, bodies)
        _write(now, user, bodies, comment_for(len(chosen), len(bodies)))
        return chosen

    return check_then_write(attempt)


def _note_in(version: Version) -> Note:
    note = record_of(version)
    assert isinstance(note, Note)
    return note


def adds_promises(edit: Edit) -> bool:
    return bool(edit.before_id and edit.after and edit.after.revision.comment.startswith(_ADDED))


def is_undone(edit: Edit, stored: Compiled) -> bool:
    """Whether the edit's note is just as it was before."""
    before = _note_in(edit.before)
    return before.slug in stored.notes and stored.notes[before.slug].body == before.body


def latest_step(notebook: Notebook) -> Edit | None:
    """One edit of the step that last added promises to a note that is still there, unless any have
    been taken back since.
    """
    steps = Edit.objects.filter(notebook=notebook).select_related("after__revision", "user")
    notes = notebook.notes.values(as_text=Cast("pk", CharField()))
    added = steps.filter(
        after__revision__comment__startswith=_ADDED, after__object_id__in=notes
    ).first()
    undone = steps.filter(after__revision__comment__startswith=_UNDID)
    return added if added and not undone.filter(pk__gt=added.pk).exists() else None


def undo(notebook: Notebook, user: User, edit_id: int) -> Undone:
    """Takes out the promises of the step that had this edit, and keeps every later edit."""
    edits = Edit.objects.filter(notebook=notebook).select_related("before", "after")
    one = edits.filter(pk=edit_id).first()
    if one is None or not adds_promises(one):
        return Undone(0, 0)
    step = list(edits.filter(after__revision=one.version.revision_id))

    def attempt() -> Undone:
        now = _as_it_stands(notebook, user)
        notes = dict(Note.objects.filter(notebook=now).values_list("pk", "body"))
        bodies, left = {}, 0
        for edit in step:
            before, after = _note_in(edit.before), _note_in(edit.after)
            if (pk := after.pk) in notes:
                body, stayed = taken_back(before.body, after.body, notes[pk])
                left += stayed
                if body != notes[pk]:
                    bodies[pk] = body
        if bodies:
            _write(now, user, bodies, f"{_UNDID} promises in {counted(len(bodies), 'note')}")
        return Undone(len(bodies), left)

    return check_then_write(attempt)
