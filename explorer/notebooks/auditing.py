"""Audits stored or bundled notes."""

from collections.abc import Iterable
from functools import cache

from conventions.audit import ExampleDeal, Finding, audit_notes
from conventions.audit.commonest import CommonHole, commonest_holes
from conventions.system import System
from explorer.models import Example, Note, Notebook
from explorer.notebooks.bundled import bundled_systems
from explorer.notebooks.caches import per_revision
from explorer.notebooks.compiled import compiled, system_of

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


@cache
def _natural_opponents() -> System:
    """As shipped, so that an audit does not change with someone else's edits."""
    (shipped,) = (each for each in bundled_systems() if each.slug == "wbridge5")
    return system_of(shipped.notes)[0]


def holes_to_discuss(system: System) -> list[CommonHole]:
    return commonest_holes(system, _natural_opponents()) if system.has_conditions else []


def stored_holes_to_discuss(notebook: Notebook) -> list[CommonHole]:
    """Worked out once per revision."""
    return per_revision(
        notebook,
        "holes",
        lambda: holes_to_discuss(compiled(notebook).system),
        size=lambda holes: _BYTES_A_FINDING * len(holes),
    )
