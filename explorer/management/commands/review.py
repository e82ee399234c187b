"""The `review` command, which checks played boards against a system."""

import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from conventions.deals.checking import Verdict
from conventions.deals.review import SIDES, review
from explorer.management.base import system_named
from explorer.management.boards import as_json, boards_in
from explorer.notebooks.compiled import system_of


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
        boards = boards_in(options["file"], self.stderr)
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
