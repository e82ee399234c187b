"""The explorer's JSON."""

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from conventions.errors import BridgeError, Illegal
from conventions.notation import read_hand
from explorer import access
from explorer.location import Location
from explorer.pages.api import as_json


def _with_hand(location: Location, typed: str) -> Location:
    """Gives the typed hand to the player who is to call."""
    seat, hand = location.auction.player, read_hand(typed)
    if not seat.is_ours or location.auction.finished:
        return location
    if location.hands.get(seat, hand) != hand:
        raise Illegal(f"{seat} is to call, but hand= and {seat.name.lower()}= differ")
    return location.with_hands({**location.all_hands, seat: hand})


@require_safe
def auction(request: HttpRequest, system: str, calls: str = "") -> JsonResponse:
    try:
        notebook = access.system_to_read(request, system)
        them = access.opponents_to_read(request, request.GET.get("them", ""))
        location = Location(notebook, them=them).at(calls, request.GET.dict())
        if typed := request.GET.get("hand", "").strip():
            location = _with_hand(location, typed)
        return JsonResponse(as_json(location), json_dumps_params={"ensure_ascii": False})
    except access.NoSuchOpponents as error:
        return JsonResponse({"error": str(error)}, status=404)
    except BridgeError as error:
        return JsonResponse({"error": str(error)}, status=400)
    except Http404:
        return JsonResponse({"error": f"there is no system “{system}”"}, status=404)
