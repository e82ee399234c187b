"""The `review` command, which checks played boards against a system."""

import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from conventions.auction import Contract
from conventions.board import EAST_WEST, EVERYBODY, LETTER, NOBODY, NORTH_SOUTH
from conventions.deals.checking import Departure, Unchecked, Verdict
from conventions.deals.review import SIDES, Review, review
from conventions.errors import BridgeError
from conventions.formats.boards import MAX_BYTES, Played, check_size, read_boards
from conventions.formats.encoding import decoded
from explorer.management.base import system_named
from explorer.notebooks.compiled import system_of

SEATS_NAME = {NOBODY: "none", NORTH_SOUTH: "NS", EAST_WEST: "EW", EVERYBODY: "both"}


def _call_json(reviewed: Review, made: Departure | Unchecked) -> dict[str, Any]:
    return {
        "index": len(made.before.calls),
        "seat": LETTER[reviewed.compass(made.before.player)],
        "call": made.call.slug,
    }


def _departure_json(reviewed: Review) -> dict[str, Any] | None:
    departure = reviewed.departure
    if departure is None:
        return None
    call = departure.choice.call
    return {**_call_json(reviewed, departure), "system_call": call.slug if call else None}


def _contract_json(contract: Contract | None) -> dict[str, Any] | None:
    if contract is None:
        return None
    return {
        "bid": contract.bid.slug,
        "doubled": contract.doubled.slug if contract.doubled else None,
        "declarer": LETTER[contract.declarer],
    }


def as_json(reviewed: Review) -> dict[str, Any]:
    board = reviewed.board
    return {
        "board": board.number,
        "dealer": None if board.dealer is None else LETTER[board.dealer],
        "vulnerable": SEATS_NAME[board.vulnerable],
        "hands": {
            letter: str(board.hands[seat]) if seat in board.hands else None
            for seat, letter in LETTER.items()
        },
        "calls": [call.slug for call in board.calls],
        "alerts": [{"index": index, "text": text} for index, text in board.alerts.items()],
        "contract": _contract_json(reviewed.contract),
        "players": {letter: board.players.get(seat) for seat, letter in LETTER.items()},
        "seats": SEATS_NAME[reviewed.side] if reviewed.side else None,
        "verdict": reviewed.verdict.value,
        "finding": reviewed.finding,
        "departure": _departure_json(reviewed),
        "unchecked": [
            {**_call_json(reviewed, made), "cause": made.cause.value}
            for made in reviewed.replayed.unchecked
        ],
    }


class Command(BaseCommand):
    help = "Check the boards in a PBN or LIN file, or a file of handviewer links, against a system."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", metavar="SYSTEM", help="its slug, such as wbridge5")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--json", action="store_true", help="print a list of the boards")
        pair = parser.add_mutually_exclusive_group()
        pair.add_argument("--seats", choices=SIDES, type=str.upper, default="NS", help="default NS")
        pair.add_argument("--player", default="", help="follow this name from seat to seat")

    def handle(self, *args: Any, **options: Any) -> None:
        boards, corrupt = self.read(options["file"])
        for record in corrupt:
            self.stderr.write(str(record))
        if not boards:
            raise CommandError("No board could be read.")
        system, _ = system_of(system_named(options["system"], self.stderr).notes)
        reviews = review(system, boards, options["seats"], options["player"])
        if not any(reviewed.side for reviewed in reviews):
            raise CommandError(f"No board has “{options['player']}” on one side.")
        if options["json"]:
            self.stdout.write(json.dumps(list(map(as_json, reviews)), indent=2))
            return
        for reviewed in reviews:
            self.stdout.write(" ".join(f"{reviewed.title}: {reviewed.finding}".split()))
        counts = Counter(reviewed.verdict for reviewed in reviews)
        totals = [f"{verdict.label}: {counts[verdict]}" for verdict in Verdict if counts[verdict]]
        self.stdout.write("\n" + "\n".join(totals))

    def read(self, path: Path) -> Played:
        try:
            check_size(path.stat().st_size)
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)  # A pipe has no size to check beforehand.
            check_size(len(data))
            return read_boards(decoded(data, path.name))
        except OSError as error:
            raise CommandError(f"“{path}” cannot be read: {error.strerror}.") from None
        except BridgeError as error:
            raise CommandError(error) from None
