"""The page of a system's audit, for its editors."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from explorer import access
from explorer.location import Location
from explorer.models import Role
from explorer.pages.audit import audit_page, holes_with_links


@require_safe
def report(request: HttpRequest, system: str) -> HttpResponse:
    location = Location(access.system_for(request, system, Role.EDITOR))
    page = audit_page(location, request.GET.get("page"))
    return render(request, "audit.html", {"location": location, **page._asdict()})


@require_safe
def holes(request: HttpRequest, system: str) -> HttpResponse:
    location = Location(access.system_for(request, system, Role.EDITOR))
    context = {"location": location, "holes": holes_with_links(location)}
    return render(request, "holes.html", context)
