"""The links of "Place the contract", and how a player's hands of it are counted."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

import numpy as np
from django.contrib.sessions.backends.base import SessionBase
from django.urls import reverse

from conventions.auction import Auction, Vulnerability
from conventions.deals.dealing import deal_pairs
from conventions.drills.place_contract import PlaceTheContract
from conventions.drills.place_deals import deal_to_place
from conventions.drills.rules import digest
from conventions.drills.targets import pick
from conventions.errors import Unreadable
from conventions.notation import read_auction
from conventions.summary import summary_of_made
from explorer.location import Location
from explorer.practice.drill import Drill, DrillKind, next_drill_url, secret_stamp
from explorer.practice.progress import PLACED
from explorer.practice.sealing import sealed_partner, secret_bits, unsealed_partner

_SETTINGS = ("from", "relay", "hands")
_FURTHEST = "placing"  # In the session: how far each of the player's latest hands has gone.
_HANDS_REMEMBERED = 20


def stamp_of(deal: PlaceTheContract) -> str:
    """A mark that changes with the meaning of any call that was made, or that may be made next."""
    return secret_stamp([*map(summary_of_made, deal.position.explained), *deal.offers])


@dataclass(frozen=True)
class PlacingDrill:
    location: Location
    settings: Mapping[str, str]
    serial: str

    @staticmethod
    def of(drill: Drill) -> "PlacingDrill":
        """It keeps only the settings that apply: its opponents are always silent."""
        kept = {name: drill.settings[name] for name in _SETTINGS if name in drill.settings}
        location = Location(drill.location.notebook)
        return PlacingDrill(location, {"drill": DrillKind.PLACE, **kept}, drill.serial)

    def _starts(self, chosen: Auction) -> list[Auction]:
        """The chosen auction, or else the chosen relay's start at each vulnerability it is for."""
        if chosen.opener is not None:
            return [chosen]
        relay = self.location.system.enquiry_after(self.settings.get("relay", ""))
        if relay is None:
            return []
        starts = (replace(relay.auction, vul=vul) for vul in Vulnerability)
        position = self.location.system.position
        return [s for s in starts if relay.mount.scope.covers(s) and position(s).enquiry]

    def new_url(self, chosen: Auction) -> str | None:
        """The link to a new deal, or None if no relay from here leaves a decision."""
        rng, starts = np.random.default_rng(), self._starts(chosen)
        if not starts:
            return None
        evenly = self.settings.get("hands") == "even"
        deal = deal_to_place(self.location.system, pick(starts, rng), rng, evenly=evenly)
        return replace(self, serial=secrets.token_urlsafe(6)).url(deal) if deal else None

    def _salt(self, auction: Auction, given: int) -> str:
        """It ties partner's cards to one turn, so that a link cannot be edited to peep ahead."""
        return f"{self.serial} {auction.slug} {given}"

    def deal(self, calls: str, query: Mapping[str, str]) -> PlaceTheContract:
        """The deal that a link names. Raises BridgeError."""
        location = self.location.at(calls, query)
        system, auction, hands = location.system, location.auction, location.hands
        if query.get("deal") and len(hands) == 1:
            (relayer,) = hands
            typed = query.get("given", "")
            given = int(typed) if typed.isdecimal() and len(typed) < 4 else 0
            partners = unsealed_partner(query["deal"], hands, self._salt(auction, given))
            hands = {**hands, relayer.partner: partners}
            return PlaceTheContract(system, auction, hands, relayer, given)
        if auction.finished or auction.player not in hands:
            raise Unreadable("This link needs the hand of a relayer who is to call")
        # A link that was typed may have no cards for partner. It gets the same ones every time.
        rng = np.random.default_rng(secret_bits(hands, self.serial))
        (pair,) = deal_pairs(system, auction, hands, rng, 1)
        return PlaceTheContract(system, auction, pair, auction.player, len(auction.calls))

    def seen(self, deal: PlaceTheContract) -> Location:
        """The deal as the relayer sees it, with one hand."""
        own = {deal.relayer: deal.hands[deal.relayer]}
        return replace(self.location, auction=deal.auction, hands=own)

    def url(self, deal: PlaceTheContract) -> str:
        seen, salt = self.seen(deal), self._salt(deal.auction, deal.given)
        query = {
            **seen.params,
            **self.settings,
            "n": self.serial,
            "given": deal.given,
            "deal": sealed_partner(deal.hands[deal.teller], seen.hands, salt),
        }
        path = reverse("place-contract", args=[seen.notebook.slug, deal.auction.slug])
        return f"{path}?{urlencode(query)}"

    def next_url(self, last: PlaceTheContract) -> str:
        """The link that deals another hand."""
        return next_drill_url(self.location, self.settings, last.auction)

    def identity(self, deal: PlaceTheContract) -> str:
        """The stored name of this deal, the same at every turn and in every tab."""
        return PLACED + digest(self.serial, [str(deal.hands[seat]) for seat in sorted(deal.hands)])

    def keeping_to_first_calls(
        self, session: SessionBase, deal: PlaceTheContract
    ) -> PlaceTheContract:
        """The deal as far as the player has bid it, which is further or elsewhere after a Back.

        Otherwise a player could hear an answer, and then take the question back.
        """
        key = digest(self.identity(deal), self.location.notebook.revision)
        furthest = dict(session.get(_FURTHEST, []))
        before = read_auction(furthest.pop(key, ""), deal.auction.vul)
        if deal.auction.calls[: len(before.calls)] != before.calls:
            return replace(deal, auction=before)
        session[_FURTHEST] = [*furthest.items(), (key, deal.auction.slug)][-_HANDS_REMEMBERED:]
        return deal
