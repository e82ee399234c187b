"""Makes a whole system at once: empty, from the starter notes, copied or imported."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from enum import Enum, auto
from itertools import chain
from typing import Any

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.utils import timezone

from conventions.tables.printed import printed_commentary, printed_notes
from explorer import access
from explorer.locks import one_editor
from explorer.models import (
    MAX_TEXT,
    ORDER_GAP,
    Edit,
    Example,
    Member,
    Note,
    Notebook,
    Role,
    store_articles,
)
from explorer.notebooks import history
from explorer.notebooks.bundled import starter_notes
from explorer.notebooks.versions import values_of

DOUBLE_CLICK = timedelta(seconds=10)


class Fresh(Enum):
    """How a system begins if it is no copy."""

    EMPTY = auto()
    STARTER = auto()


Origin = Fresh | Notebook


def _prepare(articles: Sequence[Note | Example]) -> None:
    """Respells and numbers the articles, as saving them one by one would."""
    last = 0
    for article in articles:
        article.respell()
        if article.order is None:
            article.order = last + ORDER_GAP
        last = max(last, article.order)


def create_system(
    notebook: Notebook,
    owner: User | None,
    comment: str,
    notes: Sequence[Note] = (),
    examples: Sequence[Example] = (),
) -> Notebook:
    """Saves the unsaved records, all or nothing, each with a first version in its history.

    Raises ValidationError if the slug is taken, so an existing system is never overwritten.
    """
    _prepare(notes)
    _prepare(examples)
    articles: list[Note | Example] = [*notes, *examples]
    with one_editor():
        notebook.full_clean()
        notebook.save()
        if owner:
            Member.objects.create(notebook=notebook, user=owner, role=Role.OWNER)
        for article in articles:
            article.notebook = notebook
        store_articles(articles)
        history.record_new_system([notebook, *articles], owner, comment)
        notebook.refresh_from_db(fields=["revision"])
    return notebook


def _keep_only_what_is_printed(notes: list[Note], examples: list[Example]) -> None:
    for note, body in zip(notes, printed_notes([note.body for note in notes]), strict=True):
        if len(body) > MAX_TEXT:
            raise ValidationError(
                f"With its pasted rows written out, “{note}” has more than {MAX_TEXT:,} "
                "characters. Only an editor of this system can copy it."
            )
        note.body = body
    for example in examples:
        example.commentary = printed_commentary(example.commentary)


def _copies(original: Notebook, owner: User) -> tuple[list[Note], list[Example]]:
    """Unsaved copies of its articles. Only its editors get what the pages do not print."""
    notes, examples = list(original.notes.all()), list(original.examples.all())
    if not access.editable(owner).filter(pk=original.pk).exists():
        _keep_only_what_is_printed(notes, examples)
    for article in (*notes, *examples):
        article.pk, article._state.adding = None, True
    return notes, examples


def _first_articles(origin: Origin, owner: User) -> tuple[list[Note], list[Example]]:
    if isinstance(origin, Notebook):
        return _copies(origin, owner)
    return starter_notes() if origin is Fresh.STARTER else [], []


def start_system(notebook: Notebook, owner: User, origin: Origin) -> Notebook:
    """Makes a fresh system, or a copy of another. Raises ValidationError.

    A copy has the notes and examples, but not the members, links or history.
    """
    comment = "Started."
    if isinstance(origin, Notebook):
        notebook.description, comment = origin.description, f"Copied from {origin}."
    return create_system(notebook, owner, comment, *_first_articles(origin, owner))


def _contents(*groups: Iterable[Note | Example]) -> list[dict[str, Any]]:
    """What the articles say, whichever system they are in."""
    contents = []
    for article in chain(*groups):
        article.respell()
        contents.append(values_of(article) | {"notebook": None})
    return contents


def just_started(name: str, slug: str, owner: User, origin: Origin) -> Notebook | None:
    """The system that the same `start_system` has just made, as for the first of two clicks."""
    additions = Edit.objects.filter(
        user=owner,
        when__gt=timezone.now() - DOUBLE_CLICK,
        action=Edit.Action.ADDED,
        after__content_type=ContentType.objects.get_for_model(Notebook),
    )
    recent = access.owned(owner).filter(pk__in=additions.values("notebook"))
    made = recent.filter(name=name, slug=slug).first()
    if made is None:
        return None
    try:
        wanted = _contents(*_first_articles(origin, owner))
    except ValidationError:
        return None
    return made if _contents(made.notes.all(), made.examples.all()) == wanted else None
