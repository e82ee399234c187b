"""The "What changed" page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from explorer import access
from explorer.forms import read_id
from explorer.location import Location
from explorer.models import Role
from explorer.notebooks import membership
from explorer.pages.changes import changes_page, last_seen_by


@require_safe
@never_cache
def recent(request: HttpRequest, system: str) -> HttpResponse:
    location = Location(access.system_for(request, system, Role.READER))
    member = location.notebook.members.filter(user=request.user.pk).first()
    first = read_id(request.GET.get("from", ""))
    # The first page moves the member's mark, so links to the others carry where it was.
    last_seen = read_id(request.GET.get("seen", ""))
    if last_seen is None:
        last_seen = last_seen_by(member, location.notebook)
    page = changes_page(location, request.user.pk, last_seen, first, request.GET.get("page"))
    is_visit = request.method == "GET" and page.paged.number == 1 and not first
    if member and is_visit and page.entries:
        membership.mark_changes_seen(member, until=page.entries[0].edit.when)
    return render(request, "changes.html", {"location": location, **page._asdict()})
