"""What follows a board at a table: the players' comments, the summary, and the set as a file."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from conventions.deals.solver import Busy, NotInstalled
from explorer.together import comments, scoring
from explorer.together.download import table_as_pbn
from explorer.together.sitting import Sitting
from explorer.together.standing import SetStanding
from explorer.together.summary import SetSummary
from explorer.views.boards import after_posting, board_context, board_numbered
from explorer.views.common import attachment, is_htmx
from explorer.views.contract import BATCH_SECONDS
from explorer.views.seats import seat_page


def _comments_now(request: HttpRequest, sitting: Sitting, number: int) -> HttpResponse:
    if not (is_htmx(request) and board_numbered(sitting, number).is_over):
        return redirect(f"{sitting.url('board', number)}#comments")
    return render(request, "table/comments.html#list", board_context(sitting, number))


def _refused(request: HttpRequest, sitting: Sitting, number: int, refusal: str) -> HttpResponse:
    """What was typed stays in its box."""
    if not board_numbered(sitting, number).is_over:
        return after_posting(request, sitting, number, refusal)
    context = {**board_context(sitting, number), "refusal": refusal}
    if is_htmx(request):
        return render(request, "table/comments.html#answer", context)
    typed = request.POST.get("text", "")
    return render(request, "table/board.html", {**context, "typed": typed}, status=400)


@require_POST
@seat_page
def comment(request: HttpRequest, sitting: Sitting, number: int) -> HttpResponse:
    typed, form_key = request.POST.get("text", ""), request.POST.get("form_key", "")
    try:
        comments.add_comment(sitting, board_numbered(sitting, number), typed, form_key)
    except comments.CommentRefused as refusal:
        return _refused(request, sitting, number, str(refusal))
    if not is_htmx(request):
        return _comments_now(request, sitting, number)
    response = render(request, "table/comments.html#answer", board_context(sitting, number))
    return trigger_client_event(response, "commented")


@require_POST
@seat_page
def delete_comment(request: HttpRequest, sitting: Sitting, number: int, pk: int) -> HttpResponse:
    comments.delete_comment(sitting, board_numbered(sitting, number), pk)
    return _comments_now(request, sitting, number)


@require_safe
@seat_page
def summary(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    """Solves one batch, and its answer asks for the next."""
    if not is_htmx(request):
        return redirect(sitting.url())
    has_changed = None  # While the solver is busy.
    with suppress(Busy, NotInstalled):
        has_changed = scoring.solve_more(sitting, BATCH_SECONDS)
    context = {
        "location": sitting.location,
        "sitting": sitting,
        "standing": SetStanding(sitting),
        "summary": SetSummary(sitting),
        "has_changed": has_changed,
    }
    return render(request, "table/summary_news.html", context)


@require_safe
@seat_page
def download(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    if not SetStanding(sitting).finished:
        messages.warning(request, "There is nothing to download until a board is finished.")
        return redirect(sitting.url())
    name = f"{sitting.location.notebook.slug}-{sitting.table.created:%Y-%m-%d}.pbn"
    return attachment(table_as_pbn(sitting), name)
