"""The `relay` command, which bids hands through a relay."""

import atexit
import gc
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from conventions.auction import Auction
from conventions.call import CALLS
from conventions.errors import BridgeError
from conventions.formats.encoding import decoded
from conventions.notation import read_auction, read_hand
from conventions.relay import MountedRelay, Relays, relays_in
from conventions.system import System
from conventions.wording import listed
from explorer.management.base import collect_garbage_rarely, system_named
from explorer.notebooks.compiled import system_of

USUAL_START = "1C"
_SLUGS = {call: call.slug for call in CALLS}  # A large file of hands makes a million calls.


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


def _relay_after(system: System, slug: str, start: Auction) -> MountedRelay:
    relays = relays_in(system)
    for mounted in relays:
        if mounted.auction.sequence == start.sequence:
            return mounted
    starts = listed([f"--after '{mounted.auction.slug}'" for mounted in relays], "or")
    hint = f" Try {starts}." if relays else ""
    raise CommandError(f"{slug} has no relay that starts after {start.slug}.{hint}")


class Command(BaseCommand):
    help = "Print each hand's relay auction, with partner always asking."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "hands",
            nargs="+",
            metavar="HAND",
            help="such as 6.KQT32.T63.KQ94; - reads a hand a line",
        )
        parser.add_argument(
            "--system", metavar="SLUG", help="use this system's relay, not the standard one"
        )
        parser.add_argument(
            "--after",
            metavar="AUCTION",
            default=USUAL_START,
            help=f"where that system's relay starts (default: {USUAL_START})",
        )

    def _find(self, slug: str | None, after: str) -> tuple[System | None, MountedRelay]:
        try:
            start = read_auction(after)
        except BridgeError as error:
            raise CommandError(error) from error
        if slug is not None:
            system, _ = system_of(system_named(slug, self.stderr).notes)
            return system, _relay_after(system, slug, start)
        if start.slug != USUAL_START:
            raise CommandError("--after needs a --system.")
        return None, MountedRelay(start, Relays().mount(start, {}))

    def handle(self, *args: Any, **options: Any) -> None:
        collect_garbage_rarely()
        atexit.register(gc.freeze)  # Taking a large system apart at the end takes most of a second.
        system, mounted = self._find(options["system"], options["after"])
        start = system.position(mounted.auction) if system else None
        unread = 0
        for typed in _typed_hands(options["hands"]):
            try:
                hand = read_hand(typed)
            except BridgeError as error:
                # An empty line keeps the output in step with the input.
                self.stdout.write("\n")
                self.stderr.write(str(error))
                unread += 1
                continue
            calls, remarks = mounted.relay.bid_out(hand)
            if not calls and start and (call := start.choose(hand).call):
                calls, remarks = [call], []  # A row of the table takes the hand.
            self.stdout.write("-".join([mounted.auction.slug, *map(_SLUGS.__getitem__, calls)]))
            for remark in remarks:
                self.stderr.write(f"{hand}: {remark}", style_func=str)
        if unread:
            raise CommandError(f"{unread} of the hands could not be read.")
