"""The `relay` command, which bids hands through the relay."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from conventions.errors import BridgeError
from conventions.formats.encoding import decoded
from conventions.notation import read_hand
from conventions.relay import Relay


def _typed_hands(arguments: list[str]) -> Iterator[str]:
    for argument in arguments:
        if argument == "-":
            try:
                text = decoded(sys.stdin.buffer.read(), "standard input")
            except BridgeError as error:
                raise CommandError(error) from error
            yield from filter(str.strip, text.split("\n"))
        else:
            yield argument


class Command(BaseCommand):
    help = "Print each hand's relay auction from 1C, with opener always asking."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "hands",
            nargs="+",
            metavar="HAND",
            help="such as 6.KQT32.T63.KQ94; - reads a hand a line",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        relay, unread = Relay(), 0
        for typed in _typed_hands(options["hands"]):
            try:
                hand = read_hand(typed)
            except BridgeError as error:
                # An empty line keeps the output in step with the input.
                self.stdout.write("\n")
                self.stderr.write(str(error))
                unread += 1
                continue
            calls, remarks = relay.bid_out(hand)
            self.stdout.write("-".join([call.slug for call in calls]))
            for remark in remarks:
                self.stderr.write(f"{hand}: {remark}", style_func=str)
        if unread:
            raise CommandError(f"{unread} of the hands could not be read.")
