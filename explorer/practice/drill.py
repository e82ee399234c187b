"""Practice questions as links, and the drill that a link belongs to."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

import numpy as np
from django.urls import reverse
from django.utils.crypto import salted_hmac

from conventions.auction import Auction
from conventions.call import CALL
from conventions.drills.bidding import BidTheHand
from conventions.drills.exercise import STAGES, Exercise
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.planning import Plan
from conventions.drills.read_partner import ReadPartner
from conventions.drills.rules import Rule, digest
from conventions.drills.targets import note_targets, topic_targets
from conventions.errors import Unreadable
from conventions.relay import relay_in
from conventions.relay.topics import Topic
from explorer.location import Location

KINDS: dict[str, type[Exercise]] = {
    kind.kind: kind for kind in (BidTheHand, ReadPartner, WhatDoesItMean, WhichCall)
}
# What a question's link carries so that "Next" stays in the same drill.
SETTINGS = ("drill", "from", "note", "rule", "to", "hands")
ONE_CLUB = Auction().then(CALL["1C"])


def _stage(text: str) -> str:
    if text not in STAGES:
        raise Unreadable(f"“{text[:40]}” is no stage of the relay: use shape, controls or honours")
    return text


@dataclass(frozen=True)
class Drill:
    location: Location
    settings: Mapping[str, str]
    serial: str  # Tells one asking of a question from the next.

    @staticmethod
    def of(location: Location, query: Mapping[str, str]) -> "Drill":
        settings = {name: query[name] for name in SETTINGS if query.get(name)}
        return Drill(location, settings, query.get("n", "")[:16])

    @property
    def depth(self) -> str:
        return _stage(self.settings.get("to", "honours"))

    def question(self, kind: str, calls: str, query: Mapping[str, str]) -> Exercise:
        location, part = self.location.at(calls, query), query.get("part", "")
        part = _stage(part or "shape") if kind == ReadPartner.kind else part
        return KINDS[kind](location.system, location.auction, location.hands, self.depth, part)

    def url(self, question: Exercise, **more: str) -> str:
        location = replace(self.location, auction=question.auction, hands=question.hands)
        query = {
            **location.params,
            "part": question.part,
            **self.settings,
            "n": self.serial,
            **more,
        }
        names = {"system": location.notebook.slug, "kind": question.kind}
        if question.auction.calls:
            names["calls"] = question.auction.slug
        path = reverse("question", kwargs=names)
        return f"{path}?{urlencode({name: value for name, value in query.items() if value})}"

    def identity(self, question: Exercise) -> str:
        """The same for every tab, reload and click that shows this asking of this question."""
        hands = [str(hand) for hand in question.hands.values()]
        return digest(self.serial, question.kind, question.auction, hands, question.part)

    @staticmethod
    def stamp(question: Exercise) -> str:
        """Shows whether the right answer has changed since the page was drawn, and no more."""
        return salted_hmac("practice", digest(question.solution)).hexdigest()[:16]

    def next_url(self, vul: str) -> str:
        query = {**self.settings, **({"vul": vul} if vul != "none" else {})}
        return f"{self.location.root}practice/next/?{urlencode(query)}"

    def plan(self, start: Auction, rule: Rule | None) -> Plan:
        system, about = self.location.system, rule.key if rule else self.settings.get("note", "")
        if about == Topic.LIES and relay_in(self.location.system):
            return Plan(system, ONE_CLUB, "shape", liars=True)
        relay = relay_in(self.location.system)
        if rule and relay and not rule.target:
            targets = list(topic_targets(relay, rule.key))
        elif rule and rule.target:
            targets = [rule.target]
        else:
            targets = note_targets(system, about) if about else []
        evenly = self.settings.get("hands") == "even"
        if (
            not start.calls
            and relay_in(self.location.system)
            and self.settings.get("drill") in ("relay", "read")
        ):
            start = replace(ONE_CLUB, vul=start.vul)
            return Plan(system, start, self.depth, evenly, targets, relay_only=not targets)
        return Plan(system, start, self.depth, evenly, targets)

    def heading(self, question: Exercise) -> str:
        if isinstance(question, BidTheHand):
            return "Answer the relay" if self.settings.get("drill") == "relay" else "Bid the hand"
        return "Read partner" if isinstance(question, ReadPartner) else "Know the meaning"

    @property
    def is_narrowed(self) -> bool:
        """False for a note that defines no calls."""
        plan = self.plan(self.location.auction, None)
        return plan.liars or bool(plan.targets)

    @property
    def can_read(self) -> bool:
        """Whether a relay can follow from here, and has to do with the chosen note."""
        location, note = self.location, self.settings.get("note", "")
        if not relay_in(location.system) or (note not in tuple(Topic) and self.is_narrowed):
            return False
        enquiry = location.position.enquiry
        return location.auction.opener is None or bool(enquiry and enquiry.is_asking)

    def first_url(self, plan: Plan) -> str | None:
        """A new question, or None if this part of the system has none of the chosen kind."""
        rng, drill = np.random.default_rng(), self.settings.get("drill", "")
        if drill in ("bid", "relay") and not plan.targets:
            question = plan.bid_the_hand(rng)
        elif drill == "read":
            question = plan.read_partner(rng)
        elif drill == "meaning":
            question = plan.know_the_meaning(rng)
        else:  # A note or a rule comes with a hand, if the notes can bid one.
            question = plan.bid_the_hand(rng) or plan.know_the_meaning(rng)
        return replace(self, serial=secrets.token_urlsafe(6)).url(question) if question else None
