from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from explorer import access
from explorer.location import Location
from explorer.models import Edit, Role
from explorer.pages.changes import tell

PER_PAGE = 20


def _number(request: HttpRequest, name: str) -> int | None:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 19 else None


@require_safe
@never_cache
def recent(request: HttpRequest, system: str) -> HttpResponse:
    location = Location(access.system_for(request, system, Role.READER))
    edits = Edit.objects.filter(notebook=location.notebook)
    related = "user", "before__content_type", "after__content_type", "after__revision"
    listed = edits.select_related(*related)
    if first := _number(request, "from"):  # An edit that an earlier page had no time to compare.
        listed = listed.filter(pk__lte=first)
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    member = location.notebook.members.filter(user=request.user.pk).first()
    # The first page moves the member's mark, so links to the others carry where it was.
    last_seen = _number(request, "seen")
    if last_seen is None:
        known = edits.filter(when__lte=member.seen_changes) if member else edits
        last_seen = known.values_list("pk", flat=True).first() or 0
    is_visit = request.method == "GET" and page.number == 1 and not first
    if member and shown and is_visit and shown[0].when > member.seen_changes:
        location.notebook.members.filter(pk=member.pk).update(seen_changes=shown[0].when)
    context = {
        "location": location,
        "paged": page,
        "last_seen": last_seen,
        "new_count": edits.filter(pk__gt=last_seen).exclude(user=request.user.pk).count(),
        "entries": tell(location, shown, last_seen, request.user.pk),
    }
    return render(request, "changes.html", context)
