"""Makes a whole system at once: empty, copied or imported."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from conventions.tables.printed import printed_commentary, printed_notes
from explorer import access
from explorer.locks import one_editor
from explorer.models import MAX_TEXT, Example, Member, Note, Notebook, Role, store_articles
from explorer.notebooks import history


def _prepare(articles: Sequence[Note | Example]) -> None:
    """Does what saving them one by one would."""
    last = 0
    for article in articles:
        article.respell()
        if article.order is None:
            article.order = last + 10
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


def copied_from(original: Notebook) -> str:
    """The comment on a copy's first version."""
    return f"Copied from {original}."


def copy_system(original: Notebook, notebook: Notebook, owner: User) -> Notebook:
    """Its notes and examples, but not its members, links or history. Raises ValidationError.

    Only its editors get what the pages do not print.
    """
    notes, examples = list(original.notes.all()), list(original.examples.all())
    if not access.editable(owner).filter(pk=original.pk).exists():
        _keep_only_what_is_printed(notes, examples)
    for article in (*notes, *examples):
        article.pk, article._state.adding = None, True
    notebook.description = original.description
    return create_system(notebook, owner, copied_from(original), notes, examples)
