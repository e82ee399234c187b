"""One page of a system's audit, with a link to where each finding arises."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator

from conventions.audit import Finding
from conventions.audit.commonest import CommonHole
from explorer.location import Location
from explorer.models import Note
from explorer.notebooks.auditing import audited, stored_holes_to_discuss

PER_PAGE = 200


class FindingEntry(NamedTuple):
    finding: Finding
    url: str  # Of its auction, if it has one.
    note: Note | None
    note_url: str


class AuditPage(NamedTuple):
    paged: "Page[Finding]"
    faults: list[FindingEntry]
    admitted: list[FindingEntry]
    fault_count: int  # On all pages.
    admitted_count: int


def _entry(location: Location, finding: Finding) -> FindingEntry:
    url = ""
    if finding.auction is not None:
        url = Location(location.notebook, finding.auction, finding.hands).here
    note = location.compiled.notes.get(finding.note)
    return FindingEntry(finding, url, note, location.note_url(finding.note))


def audit_page(location: Location, number: str | None) -> AuditPage:
    findings = audited(location.notebook)
    paged = Paginator(findings, PER_PAGE).get_page(number)
    admitted_count = sum(finding.admitted for finding in findings)
    return AuditPage(
        paged,
        faults=[_entry(location, finding) for finding in paged if not finding.admitted],
        admitted=[_entry(location, finding) for finding in paged if finding.admitted],
        fault_count=len(findings) - admitted_count,
        admitted_count=admitted_count,
    )


def holes_with_links(location: Location) -> list[tuple[CommonHole, str]]:
    """Each link leads to the hole, with a hand that has no call there."""
    return [
        (hole, Location(location.notebook, hole.auction, {hole.auction.player: hole.hand}).here)
        for hole in stored_holes_to_discuss(location.notebook)
    ]
