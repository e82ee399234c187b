from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from conventions.call import Call
from conventions.condition import Condition
from conventions.deals.estimates import estimates
from conventions.errors import BridgeError, Illegal
from conventions.notation import read_hand
from conventions.relay.decoder import MAX_LAYOUTS
from conventions.sets.layouts import layouts
from conventions.system import Option
from conventions.system.agreement import Choice
from conventions.system.reasons import remark_on_choice
from explorer import access
from explorer.location import Location
from explorer.pages.hands import HandPanels


def _next_call(location: Location, option: Option, estimated: dict[Call, float]) -> dict[str, Any]:
    position, partner = location.position, location.hands.get(location.auction.player.partner)
    return {
        "call": option.call.slug,
        "meaning": option.meaning,
        "probability": estimated.get(
            option.call, position.chance(*option.readings, partner=partner)
        ),
        "estimated": option.call in estimated,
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


def _remarks(location: Location, choice: Choice | None) -> list[str]:
    auction, holding = location.auction, HandPanels(location)
    remarks = location.position.remarks
    if auction.finished:
        remarks.append("The auction is over.")
    elif choice:
        remarks.append(remark_on_choice(location.position, choice))
    elif location.hands:
        remarks.append(f"{auction.player} is to call, and that hand is not given.")
    remarks += [holding.impossible, *map(str, holding.doubts), location.misfit]
    remarks += holding.not_allowed_for
    return list(dict.fromkeys(filter(None, remarks)))


def _as_json(location: Location) -> dict[str, Any]:
    auction, position, responder = location.auction, location.position, location.told
    hand, enquiry = location.hands.get(auction.player), position.enquiry
    choice = position.choose(hand) if hand else None
    estimated = estimates(position, location.hands)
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
            for made in location.explained
        ],
        "next": [_next_call(location, option, estimated) for option in position.options],
        "bid": choice.call.slug if choice and choice.call else None,
        "remarks": _remarks(location, choice),
        "no_room": position.no_room(location.hands.get(auction.player.partner)) if enquiry else 0,
        "shapes": [
            {"shape": str(shape), "probability": chance}
            for shape, chance in (responder.shapes if responder else [])
        ],
        "layouts": [
            {"hand": layout, "probability": chance}
            for layout, chance in (layouts(responder)[:MAX_LAYOUTS] if responder else [])
        ],
    }


def _with_hand(location: Location, typed: str) -> Location:
    seat, hand = location.auction.player, read_hand(typed)
    if not seat.is_ours or location.auction.finished:
        return location
    if location.hands.get(seat, hand) != hand:
        raise Illegal(f"{seat} is to call, but hand= and {seat.name.lower()}= differ")
    return location.with_hands({**location.hands, seat: hand})


@require_safe
def auction(request: HttpRequest, system: str, calls: str = "") -> JsonResponse:
    try:
        location = Location(access.system_to_read(request, system)).at(calls, request.GET.dict())
        if typed := request.GET.get("hand", "").strip():
            location = _with_hand(location, typed)
        return JsonResponse(_as_json(location), json_dumps_params={"ensure_ascii": False})
    except BridgeError as error:
        return JsonResponse({"error": str(error)}, status=400)
    except Http404:
        return JsonResponse({"error": f"there is no system “{system}”"}, status=404)
