from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from explorer import access


@require_safe
def systems(request: HttpRequest) -> HttpResponse:
    # One's own private systems come first, and then the relay, which a newcomer should meet first.
    notebooks = sorted(
        access.readable(request.user), key=lambda n: (n.public, n.slug != "strong-club")
    )
    return render(request, "home.html", {"notebooks": notebooks})
