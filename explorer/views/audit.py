from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.audit import Finding
from explorer import access
from explorer.location import Location
from explorer.models import Note, Role
from explorer.notebooks.auditing import audited

PER_PAGE = 200


class Linked(NamedTuple):
    finding: Finding
    url: str
    note: Note | None


def _linked(location: Location, finding: Finding) -> Linked:
    url = (
        ""
        if finding.auction is None
        else Location(location.notebook, finding.auction, finding.hands).here
    )
    return Linked(finding, url, location.compiled.notes.get(finding.note))


@require_safe
def report(request: HttpRequest, system: str) -> HttpResponse:
    location = Location(access.system_for(request, system, Role.EDITOR))
    findings = audited(location.notebook)
    page = Paginator(findings, PER_PAGE).get_page(request.GET.get("page"))
    admitted_count = sum(finding.admitted for finding in findings)
    context = {
        "location": location,
        "paged": page,
        "faults": [_linked(location, finding) for finding in page if not finding.admitted],
        "admitted": [_linked(location, finding) for finding in page if finding.admitted],
        "fault_count": len(findings) - admitted_count,
        "admitted_count": admitted_count,
    }
    return render(request, "audit.html", context)
