"""Where a visitor is: a system, an auction in it, and any hands that travel in the link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from conventions.auction import EAST, WEST, Auction, Seat, Vulnerability
from conventions.call import Call
from conventions.deals.dealing import NoFit, estimated_odds, misfit
from conventions.errors import Unreadable
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.notation import read_auction, read_hand
from conventions.relay import Relay, relay_in
from conventions.sets.picture import Picture
from conventions.system import Explained, Position, System
from explorer.models import Notebook, Role
from explorer.notebooks.compiled import Compiled, compiled


def read_vul(text: str) -> Vulnerability:
    try:
        return Vulnerability(text.strip().lower() or "none")
    except ValueError:
        raise Unreadable(f"“{text[:40]}” is no vulnerability: use none, we, they or both") from None


@dataclass(frozen=True)
class Location:
    notebook: Notebook
    auction: Auction = field(default_factory=Auction)
    hands: Mapping[Seat, Hand] = field(default_factory=dict)

    def reading(self, calls: str, query: Mapping[str, str]) -> "Location":
        """The place that a URL names. Raises BridgeError."""
        auction = read_auction(calls, read_vul(query.get("vul", "")))
        typed = {seat: query.get(seat.name.lower(), "").strip() for seat in (WEST, EAST)}
        hands = {seat: read_hand(text) for seat, text in typed.items() if text}
        return replace(self, auction=auction).holding(hands)

    def holding(self, hands: Mapping[Seat, Hand]) -> "Location":
        if len(hands) == 2:
            hands[WEST].check_against(hands[EAST])
        return replace(self, hands=dict(sorted(hands.items())))

    @property
    def may_edit(self) -> bool:
        return self.notebook.role >= Role.EDITOR

    @property
    def is_owner(self) -> bool:
        return self.notebook.role == Role.OWNER

    @cached_property
    def contested(self) -> bool:
        return any(not turn.ours for turn in self.auction.sequence)

    @cached_property
    def compiled(self) -> Compiled:
        return compiled(self.notebook)

    @property
    def system(self) -> System:
        return self.compiled.system

    @cached_property
    def relay(self) -> Relay | None:
        return relay_in(self.system)

    @cached_property
    def position(self) -> Position:
        return self.system.position(self.auction)

    @cached_property
    def explained(self) -> list[Explained]:
        return self.position.explained

    @cached_property
    def responder(self) -> Picture | None:
        """What the relay responder has shown, given the relayer's cards if they are known."""
        return self.position.told(self.hands)

    @cached_property
    def untested(self) -> list[Explained]:
        """The bids of an unknown hand that the notes give no condition. A relay needs none."""
        return [
            made
            for made in self.explained
            if made.turn.ours and made.turn.call.is_bid and made.seat not in self.hands
            if not (made.option and any(r.shows or r.kind for r in made.option.readings))
        ]

    @cached_property
    def misfit(self) -> str:
        """Why no deal can keep the hands in the link, if one of them does not make its calls."""
        return misfit(self.explained, self.hands)

    def check_dealable(self) -> None:
        """Raises NoFit rather than pass off a wholly random hand as one that fits."""
        for made in self.untested:
            if not self.position.inference(made.seat).calls:
                raise NoFit(
                    f"The notes give {made.seat}’s {made.turn.call} no condition, so no hand can "
                    "be dealt for it. Type that hand, or add a condition to the note."
                )

    @cached_property
    def estimates(self) -> dict[Call, float]:
        """Sampled odds for the next calls that have no exact ones."""
        position, partner = self.position, self.hands.get(self.auction.player.partner)
        wanted = [o.call for o in position.options if position.can_estimate(o, partner)]
        odds = estimated_odds(self.system, self.auction, self.hands) if wanted else {}
        return {call: odds[call] for call in wanted if call in odds}

    @cached_property
    def params(self) -> dict[str, str]:
        params = {seat.name.lower(): str(hand) for seat, hand in self.hands.items()}
        if self.auction.vul is not Vulnerability.NONE:
            params["vul"] = self.auction.vul.value
        return params

    @cached_property
    def _query(self) -> str:
        return f"?{urlencode(self.params)}" if self.params else ""

    @property
    def root(self) -> str:
        """The start of every URL in this system. A page has too many links to reverse each."""
        return f"/s/{self.notebook.slug}/"

    def url(self, slug: str, page: str = "auction") -> str:
        """Another auction with the same hands and vulnerability."""
        return f"{self.root}{page}/{slug}{'/' if slug else ''}{self._query}"

    @property
    def here(self) -> str:
        return self.url(self.auction.slug)

    @property
    def tree_url(self) -> str:
        return self.url(self.auction.slug, "tree")

    def note_url(self, slug: str | None) -> str:
        """Empty if the system has no such note."""
        return f"{self.root}notes/{slug}/" if slug in self.compiled.notes else ""

    def role(self, seat: Seat) -> str:
        """What players would call whoever sits there."""
        opener = self.auction.opener
        if opener is None or not opener.is_ours or not seat.is_ours:
            return str(seat)
        return "Opener" if seat == opener else "Responder"
