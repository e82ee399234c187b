"""The manual, which anyone may read."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from explorer.pages.manual import manual


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "help/contents.html", {"manual": manual()})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    found = manual().pages.get(name)
    if found is None:
        raise Http404
    return render(request, "help/page.html", {"page": found})
