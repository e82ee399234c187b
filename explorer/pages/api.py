"""A location as JSON. docs/json-and-commands.md describes the fields."""

from collections.abc import Mapping
from typing import Any

from conventions.call import Call
from conventions.deals.estimates import estimates
from conventions.hand import Hand
from conventions.summary import summary_of, summary_of_made
from conventions.system import Explained, Option, Position
from conventions.system.agreement import Choice, Reading
from conventions.system.reasons import remark_on_choice
from conventions.system.words import condition_words
from explorer.location import Location
from explorer.pages.decoder import DecoderPanels

Json = dict[str, Any]


def _call_made(made: Explained) -> Json:
    return {
        "call": made.turn.call.slug,
        "side": "we" if made.turn.ours else "they",
        "meaning": made.option.meaning if made.option else None,
        "summary": summary_of_made(made) if made.option else None,
    }


def _reading(position: Position, reading: Reading, partner: Hand | None) -> Json:
    return {
        "meaning": reading.meaning,
        "condition": condition_words(reading) or None,
        "why": reading.why,
        "topics": reading.topics,
        "probability": position.chance(reading, partner=partner),
    }


def _next_call(
    position: Position, option: Option, partner: Hand | None, estimated: Mapping[Call, float]
) -> Json:
    exact = position.chance(*option.readings, partner=partner)
    return {
        "call": option.call.slug,
        "meaning": option.meaning,
        "summary": summary_of(position, option).text,
        "probability": estimated.get(option.call, exact),
        "estimated": option.call in estimated,
        "alert": option.alert,
        "kind": option.kind,
        "readings": [_reading(position, reading, partner) for reading in option.readings],
    }


def _remarks(location: Location, choice: Choice | None, decoder: DecoderPanels | None) -> list[str]:
    auction, remarks = location.auction, list(location.position.remarks)
    if auction.finished:
        remarks.append("The auction is over.")
    elif choice:
        remarks.append(remark_on_choice(location.position, choice))
    elif location.hands:
        remarks.append(f"{auction.player} is to call, and that hand is not given.")
    if decoder:
        remarks += [decoder.impossible, *map(str, decoder.doubts)]
    remarks.append(location.misfit)
    if decoder:
        remarks += decoder.not_allowed_for
    return [remark for remark in dict.fromkeys(remarks) if remark]


def as_json(location: Location) -> Json:
    auction, position, hands = location.auction, location.position, location.hands
    hand, partner = hands.get(auction.player), hands.get(auction.player.partner)
    choice = position.choose(hand) if hand else None
    suggestion = location.suggestion
    estimated = estimates(position, hands, location.their_system)
    decoder = DecoderPanels.at(location)
    shapes = decoder.picture.shapes if decoder else []
    layouts = decoder.layouts if decoder else []
    return {
        "auction": auction.slug,
        "finished": auction.finished,
        "contract": str(auction.contract) if auction.finished and auction.contract else None,
        "calls": [_call_made(made) for made in location.explained],
        "next": [_next_call(position, option, partner, estimated) for option in position.options],
        "bid": choice.call.slug if choice and choice.call else None,
        "suggestion": suggestion and {"call": suggestion.call.slug, "why": suggestion.why},
        "remarks": _remarks(location, choice, decoder),
        "no_room": position.no_room(partner) if position.enquiry else 0,
        "approximate": bool(position.enquiry and position.enquiry.is_rough),
        "shapes": [{"shape": str(shape), "probability": chance} for shape, chance in shapes],
        "layouts": [{"hand": layout, "probability": chance} for layout, chance in layouts],
    }
