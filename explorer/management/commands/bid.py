"""The `bid` command, which bids the deals of a file to the end."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from conventions.auction import NORTH
from conventions.bidding import Bidding
from conventions.board import COMPASS, NORTH_SOUTH, Board
from conventions.deals.review import SIDES, Review
from conventions.deals.table import Table
from conventions.formats.pbn import suggestions_comment, write_pbn
from conventions.system import System
from conventions.wording import listed
from explorer.management.base import system_named
from explorer.management.boards import as_json, boards_in
from explorer.notebooks.compiled import system_of


class Command(BaseCommand):
    help = "Bid every deal of a PBN or LIN file to the end, and print PBN."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", metavar="SYSTEM", help="its slug, such as wbridge5")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--seats", choices=SIDES, type=str.upper, default="NS", help="who plays it; default NS"
        )
        parser.add_argument(
            "--opponents", metavar="SYSTEM", help="their system; without it they always pass"
        )
        parser.add_argument("--json", action="store_true", help="print a list of the boards")

    def handle(self, *args: Any, **options: Any) -> None:
        deals, side = boards_in(options["file"], self.stderr), SIDES[options["seats"]]
        ours = self.system(options["system"])
        theirs = self.system(options["opponents"]) if options["opponents"] else None
        table = Table(ours, theirs) if side == NORTH_SOUTH else Table(theirs, ours)
        bid = list(self.bid(table, deals))
        if not bid:
            raise CommandError("No board could be bid.")
        if options["json"]:
            found = [as_json(Review(ours, board, side)) | {"suggested": at} for board, at in bid]
            self.stdout.write(json.dumps(found, indent=2))
            return
        event = f"Bid by {options['system']} as {options['seats']}"
        if theirs:
            event += f" against {options['opponents']}"
        comments = [suggestions_comment(board, suggested) for board, suggested in bid]
        pbn = write_pbn([board for board, _ in bid], event, comments)
        self.stdout.write("\n".join(pbn.decode("latin-1").splitlines()))

    def system(self, slug: str) -> System:
        return system_of(system_named(slug, self.stderr).notes)[0]

    def bid(self, table: Table, deals: list[Board]) -> Iterator[tuple[Board, list[int]]]:
        """Each deal that can be bid, with its new calls, and the indexes of those suggested."""
        for place, deal in enumerate(deals, 1):
            title = f"Deal {place}" if deal.number is None else f"Board {deal.number}"
            missing = [str(s) for s in COMPASS if table.system_of(s) and s not in deal.hands]
            if missing:
                self.stderr.write(
                    f"{title} is not bid: it has no hand for {listed(missing, 'or')}."
                )
                continue
            if deal.dealer is None:
                self.stderr.write(f"{title} names no dealer, so North deals.")
            start = Bidding(NORTH if deal.dealer is None else deal.dealer, deal.vulnerable)
            bidding, suggested = table.bid_on(start, deal.hands)
            board = Board(deal.number, start.dealer, deal.vulnerable, deal.hands, bidding.calls)
            yield board, list(suggested)
