"""The page that reviews a played set."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from conventions.errors import BridgeError
from conventions.formats.boards import check_size
from explorer.forms import ReviewForm
from explorer.location import Location
from explorer.pages.review import review_results
from explorer.views.common import system_page

FORM_BYTES = 4096  # What a request holds besides the file.


@csrf_exempt  # It changes nothing, and the check would read an upload before its size is known.
@require_http_methods(["GET", "HEAD", "POST"])
@system_page
def played(request: HttpRequest, location: Location) -> HttpResponse:
    if request.method != "POST":
        return render(request, "review.html", {"location": location})
    context: dict[str, Any] = {"location": location}
    try:
        check_size(int(request.headers.get("Content-Length") or 0) - FORM_BYTES)
        context["typed"] = request.POST
        results = review_results(location, ReviewForm(request.POST, request.FILES.get("file")))
        return render(request, "review_results.html", context | results._asdict())
    except BridgeError as error:
        return render(request, "review.html", context | {"error": error}, status=400)
