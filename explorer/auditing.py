"""Audits stored or bundled notes."""

from collections.abc import Iterable
from functools import lru_cache

from conventions.audit import Deal, Finding, audit_notes
from explorer.models import Example, Note, Notebook


def audit_pages(notes: Iterable[Note], examples: Iterable[Example]) -> list[Finding]:
    """Needs no database."""
    deals = [Deal(example.slug, example.bidding, example.hands) for example in examples]
    return audit_notes({note.slug: note.body for note in notes}, deals)


def audited(notebook: Notebook) -> list[Finding]:
    """Worked out once per revision. Requests share the list, so nothing may change it."""
    return _audited(notebook, notebook.revision)


@lru_cache(maxsize=16)
def _audited(notebook: Notebook, revision: str) -> list[Finding]:
    return audit_pages(notebook.notes.all(), notebook.examples.all())
