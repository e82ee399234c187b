"""Makes a whole system at once: empty, copied or imported."""

from collections.abc import Sequence

import reversion
from django.contrib.auth.models import User

from explorer.models import Example, Member, Note, Notebook, Role
from explorer.storage.locks import one_editor


def create_system(
    notebook: Notebook,
    owner: User | None,
    comment: str,
    notes: Sequence[Note] = (),
    examples: Sequence[Example] = (),
) -> Notebook:
    """Saves the unsaved rows, all or nothing, each with a first version in its history.

    Raises ValidationError if the slug is taken, so an existing system is never overwritten.
    """
    with one_editor(), reversion.create_revision():
        notebook.full_clean()
        notebook.save()
        if owner:
            Member.objects.create(notebook=notebook, user=owner, role=Role.OWNER)
        for page in (*notes, *examples):
            page.notebook = notebook
            page.save()
        reversion.set_user(owner)
        reversion.set_comment(comment)
    return notebook


def copy_system(original: Notebook, notebook: Notebook, owner: User) -> Notebook:
    """Its notes and examples, but not its members, links or history."""
    notes, examples = list(original.notes.all()), list(original.examples.all())
    for page in (*notes, *examples):
        page.pk, page._state.adding = None, True
    notebook.description = original.description
    return create_system(notebook, owner, f"Copied from {original}.", notes, examples)
