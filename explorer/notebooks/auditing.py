"""Audits stored or bundled notes."""

from collections.abc import Iterable

from conventions.audit import ExampleDeal, Finding, audit_notes
from explorer.models import Example, Note, Notebook
from explorer.notebooks.caches import per_revision

_BYTES_A_FINDING = 3000


def audit_articles(notes: Iterable[Note], examples: Iterable[Example]) -> list[Finding]:
    """The findings for these notes and examples, which need not be stored."""
    deals = [ExampleDeal(example.slug, example.bidding, example.hands) for example in examples]
    return audit_notes({note.slug: note.body for note in notes}, deals)


def audited(notebook: Notebook) -> list[Finding]:
    """The stored system's findings, worked out once per revision."""
    return per_revision(
        notebook,
        "audit",
        lambda: audit_articles(notebook.notes.all(), notebook.examples.all()),
        size=lambda findings: _BYTES_A_FINDING * len(findings),
    )
