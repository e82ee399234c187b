from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from conventions.condition import Condition
from conventions.errors import BridgeError, Illegal
from conventions.notation import read_hand
from conventions.relay import RelayState
from conventions.relay.decoder import MAX_LAYOUTS, layouts
from conventions.system import Option
from conventions.system.agreement import Choice
from conventions.system.reasons import remark_on_choice
from explorer import access
from explorer.location import Place
from explorer.pages.hands import Holding


def _next_call(place: Place, option: Option) -> dict[str, Any]:
    position, partner = place.position, place.hands.get(place.auction.player.partner)
    return {
        "call": option.call.slug,
        "meaning": option.meaning,
        "probability": place.estimates.get(
            option.call, position.chance(*option.readings, partner=partner)
        ),
        "estimated": option.call in place.estimates,
        "alert": option.alert,
        "kind": option.kind,
        "readings": [
            {
                "meaning": reading.meaning,
                "condition": reading.shows.describe()
                if isinstance(reading.shows, Condition)
                else None,
                "why": reading.why,
                "topics": reading.topics,
                "probability": position.chance(reading, partner=partner),
            }
            for reading in option.readings
        ],
    }


def _remarks(place: Place, choice: Choice | None) -> list[str]:
    auction, holding = place.auction, Holding(place)
    remarks = place.position.remarks
    if auction.finished:
        remarks.append("The auction is over.")
    elif choice:
        remarks.append(remark_on_choice(place.position, choice))
    elif place.hands:
        remarks.append(f"{auction.player} is to call, and that hand is not given.")
    remarks += [holding.impossible, *map(str, holding.doubts), place.misfit]
    remarks += holding.not_allowed_for
    return list(dict.fromkeys(filter(None, remarks)))


def _as_json(place: Place) -> dict[str, Any]:
    auction, position, responder = place.auction, place.position, place.responder
    hand, state = place.hands.get(auction.player), position.find(RelayState)
    choice = position.choose(hand) if hand else None
    return {
        "auction": auction.slug,
        "finished": auction.finished,
        "contract": str(auction.contract) if auction.finished and auction.contract else None,
        "calls": [
            {
                "call": made.turn.call.slug,
                "side": "we" if made.turn.ours else "they",
                "meaning": made.option.meaning if made.option else None,
            }
            for made in place.explained
        ],
        "next": [_next_call(place, option) for option in position.options],
        "bid": choice.call.slug if choice and choice.call else None,
        "remarks": _remarks(place, choice),
        "no_room": state.no_room(place.hands.get(auction.player.partner)) if state else 0,
        "shapes": [
            {"shape": str(shape), "probability": chance}
            for shape, chance in (responder.shapes if responder else [])
        ],
        "layouts": [
            {"hand": layout, "probability": chance}
            for layout, chance in (layouts(responder)[:MAX_LAYOUTS] if responder else [])
        ],
    }


def _with_hand(place: Place, typed: str) -> Place:
    seat, hand = place.auction.player, read_hand(typed)
    if not seat.is_ours or place.auction.finished:
        return place
    if place.hands.get(seat, hand) != hand:
        raise Illegal(f"{seat} is to call, but hand= and {seat.name.lower()}= differ")
    return place.holding({**place.hands, seat: hand})


@require_safe
def auction(request: HttpRequest, system: str, calls: str = "") -> JsonResponse:
    try:
        place = Place(access.system_to_read(request, system)).reading(calls, request.GET.dict())
        if typed := request.GET.get("hand", "").strip():
            place = _with_hand(place, typed)
        return JsonResponse(_as_json(place), json_dumps_params={"ensure_ascii": False})
    except BridgeError as error:
        return JsonResponse({"error": str(error)}, status=400)
    except Http404:
        return JsonResponse({"error": f"there is no system “{system}”"}, status=404)
