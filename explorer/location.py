"""Where a visitor is: a system, an auction in it, and any hands that travel in the link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from urllib.parse import urlencode

from django.urls import reverse

from conventions.auction import SEATS, Auction, Seat, Vulnerability
from conventions.board import NOBODY, Board
from conventions.deals.dealing import misfit, untested
from conventions.deals.opponents import Opponents
from conventions.deals.suggested import suggestion_for, suggestions_followed
from conventions.errors import Illegal, Unreadable
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.notation import read_auction, read_hand
from conventions.sets.picture import Picture
from conventions.suggestions import Suggestion
from conventions.system import Explained, Position
from conventions.system.seats import have_called
from conventions.tables import WrittenSystem
from conventions.wording import capitalised
from explorer.models import Notebook, Role
from explorer.notebooks.compiled import Compiled, compiled


def read_vul(text: str) -> Vulnerability:
    try:
        return Vulnerability(text.strip().lower() or "none")
    except ValueError:
        raise Unreadable(f"“{text[:40]}” is no vulnerability: use none, we, they or both") from None


@lru_cache(maxsize=1 << 10)
def reversed_url(name: str, *args: str) -> str:
    """A URL by its name. It is remembered, as a page has about a hundred links."""
    return reverse(name, args=args)


def _start_of(page: str, system: str) -> str:
    """The URL of a page that shows an auction, up to where the calls go."""
    return reversed_url(page, system, "P").removesuffix("P/")


def _check_one_deal(hands: Mapping[Seat, Hand]) -> None:
    """Raises Illegal unless one deal can hold these hands."""
    for one, other in combinations(sorted(hands), 2):
        try:
            hands[one].check_against(hands[other])
        except Illegal as error:
            if len(hands) == 2:
                raise
            raise Illegal(f"{one} and {other} clash: {error}") from None
    if len(hands) > 2:
        Board(None, None, NOBODY, hands)


@dataclass(frozen=True)
class Location:
    notebook: Notebook
    auction: Auction = field(default_factory=Auction)
    hands: Mapping[Seat, Hand] = field(default_factory=dict)  # Ours.
    them: Notebook | None = None  # The opponents' system, if the link names one.
    their_hands: Mapping[Seat, Hand] = field(default_factory=dict)
    # How many calls the page shows, if that is not all: a branch of its tree lies further on.
    calls_shown: int | None = None

    def at(self, calls: str, query: Mapping[str, str]) -> "Location":
        """The location in this system that a URL names. Raises BridgeError."""
        auction = read_auction(calls, read_vul(query.get("vul", "")))
        typed = {seat: query.get(seat.name.lower(), "").strip() for seat in SEATS}
        hands = {seat: read_hand(text) for seat, text in typed.items() if text}
        return replace(self, auction=auction).with_hands(hands)

    def with_hands(self, hands: Mapping[Seat, Hand]) -> "Location":
        """The same auction with just these hands. Raises Illegal unless one deal can hold them."""
        _check_one_deal(hands)
        ours = {seat: hands[seat] for seat in sorted(hands) if seat.is_ours}
        theirs = {seat: hands[seat] for seat in sorted(hands) if not seat.is_ours}
        return replace(self, hands=ours, their_hands=theirs)

    @property
    def all_hands(self) -> dict[Seat, Hand]:
        return {**self.hands, **self.their_hands}

    @property
    def may_edit(self) -> bool:
        return self.notebook.role >= Role.EDITOR

    @property
    def is_owner(self) -> bool:
        return self.notebook.role == Role.OWNER

    @cached_property
    def contested(self) -> bool:
        return have_called(self.auction)

    @cached_property
    def compiled(self) -> Compiled:
        return compiled(self.notebook)

    @property
    def system(self) -> WrittenSystem:
        return self.compiled.system

    @cached_property
    def their_system(self) -> WrittenSystem | None:
        return compiled(self.them).system if self.them else None

    @cached_property
    def opponents(self) -> Opponents | None:
        them = self.their_system
        return Opponents(them, self.their_hands, self.system) if them else None

    @property
    def they_bid(self) -> bool:
        """Whether the opponents make their own calls."""
        return bool(self.them and self.their_hands)

    @cached_property
    def position(self) -> Position:
        return self.system.position(self.auction)

    @cached_property
    def explained(self) -> list[Explained]:
        """Each written call. Theirs are read by their system, if they have one."""
        return self.opponents.explain(self.position) if self.opponents else self.position.explained

    @cached_property
    def suggestion(self) -> Suggestion | None:
        """For the player to call, if that hand is given and the notes leave the call open."""
        hand = self.hands.get(self.auction.player)
        return suggestion_for(self.position, hand, self.their_system) if hand else None

    @cached_property
    def suggested(self) -> dict[int, Suggestion]:
        """The calls that were the suggestion for a given hand, by index in `explained`."""
        if not (hands := self.all_hands):
            return {}
        return suggestions_followed(self.explained, hands, self.system, self.their_system)

    @cached_property
    def told(self) -> Picture | None:
        """What an enquiry has found out, given the asker's cards if they are known."""
        return self.position.told(self.hands)

    @cached_property
    def untested(self) -> list[Explained]:
        """The bids that a deal can take no account of."""
        return untested(self.position, self.hands)

    @cached_property
    def misfit(self) -> str:
        """Why no deal can keep the hands in the link, if one of them does not make its calls."""
        return misfit(self.position.explained, self.hands, self.their_system)

    @cached_property
    def params(self) -> dict[str, str]:
        # Ours first, whichever was dealt first, so that one deal has one link.
        seats = sorted(self.all_hands, key=lambda seat: (not seat.is_ours, seat))
        params = {seat.name.lower(): str(self.all_hands[seat]) for seat in seats}
        if self.auction.vul is not Vulnerability.NONE:
            params["vul"] = self.auction.vul.value
        if self.them:
            params["them"] = self.them.slug
        return params

    @cached_property
    def _query(self) -> str:
        return f"?{urlencode(self.params)}" if self.params else ""

    @property
    def root(self) -> str:
        """The start of every URL in this system."""
        return reversed_url("system", self.notebook.slug)

    def url(self, slug: str, page: str = "auction") -> str:
        """Another auction with the same hands and vulnerability, on the page with this URL name."""
        start = _start_of(page, self.notebook.slug)
        return f"{start}{slug}/{self._query}" if slug else f"{start}{self._query}"

    def onward_url(self, slug: str, page: str = "auction") -> str:
        """As `url`, for calls that we go on to make. Opponents who bid get to reply to them."""
        if not self.they_bid:
            return self.url(slug, page)
        since = len(self.auction.calls) if self.calls_shown is None else self.calls_shown
        return f"{self.url(slug, 'reply' if page == 'auction' else page)}&since={since}"

    @property
    def here(self) -> str:
        return self.url(self.auction.slug)

    @property
    def tree_url(self) -> str:
        return self.url(self.auction.slug, "tree")

    def note_url(self, slug: str | None) -> str:
        """The note's address, or "" if the system has no such note."""
        if slug not in self.compiled.notes:
            return ""
        return reversed_url("note", self.notebook.slug, slug)

    def role(self, seat: Seat) -> str:
        """What players would call whoever sits there."""
        return capitalised(self.auction.role(seat))
