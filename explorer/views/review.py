"""Reviews a played set. The file is not stored: it travels in the page, from page to page."""

from collections import Counter
from typing import Any

from django.core import signing
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from conventions.board import tidy_name
from conventions.deals.checking import Verdict
from conventions.deals.review import SIDES, players_in, review
from conventions.errors import BridgeError, Unreadable
from conventions.formats.boards import check_size, has_boards, read_boards
from conventions.formats.encoding import decoded
from conventions.notation.text import quoted
from explorer.location import Location
from explorer.pages.review import Sheet
from explorer.views.common import system_page

PER_PAGE = 40
MOST_LISTED = 200  # Of players' names, and of corrupt boards.
FORM_BYTES = 4096  # What a request holds besides the file.
SALT = "review texts"


def _texts(request: HttpRequest) -> dict[str, str]:
    """The file and the pasted text, each under the words that name it."""
    if carried := request.POST.get("carried"):
        try:
            return dict(signing.loads(carried, salt=SALT))
        except signing.BadSignature:
            raise Unreadable("This page is out of date. Choose the file again.") from None
    texts = {}
    if upload := request.FILES.get("file"):
        check_size(upload.size or 0)
        texts["the file"] = decoded(upload.read(), upload.name or "")
    if request.POST.get("text", "").strip():
        texts["the pasted text"] = request.POST["text"]
    if not texts:
        raise Unreadable("Choose a file, or paste some boards.")
    return texts


def _results(request: HttpRequest, location: Location) -> dict[str, Any]:
    texts = _texts(request)
    boards, corrupt = read_boards(*texts.values())
    # One menu offers both the sides and, after a prefix, the names.
    seats, _, player = request.POST.get("seats", "NS").partition(":")
    player = tidy_name(request.POST.get("player", "")) or player
    if not player and seats not in SIDES:
        raise Unreadable(f"{quoted(seats)} is not a side: choose N–S or E–W.")
    reviews = review(location.system, boards, seats, player)
    counts, show = Counter(r.verdict for r in reviews), request.POST.get("show", "")
    shown = [r for r in reviews if r.verdict == show] or reviews
    paged = Paginator(shown, PER_PAGE).get_page(request.POST.get("page"))
    names = players_in(boards)[:MOST_LISTED]
    player = next((name for name in names if name.casefold() == player.casefold()), player)
    return {
        "carried": signing.dumps(texts, salt=SALT, compress=True),
        "empty": [name for name, text in texts.items() if len(texts) > 1 and not has_boards(text)],
        "seats": seats,
        "player": player,
        "names": names if not player or player in names else [player, *names],
        "nobody": bool(boards) and counts[Verdict.ABSENT] == len(boards),
        "total": len(boards),
        "counts": [(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]],
        "show": show if shown is not reviews else "",
        "corrupt": corrupt[:MOST_LISTED],
        "corrupt_count": len(corrupt),
        "paged": paged,
        "sheets": [Sheet(location, reviewed) for reviewed in paged],
    }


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
        return render(request, "review_results.html", context | _results(request, location))
    except BridgeError as error:
        return render(request, "review.html", context | {"error": error}, status=400)
