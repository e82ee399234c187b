"""A drill: which exercises it asks, and the links that lead from one to the next."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import urlencode

import numpy as np
from django.urls import reverse
from django.utils.crypto import salted_hmac

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Vulnerability
from conventions.deals.dealing import full_deals
from conventions.deals.opponents import Opponents
from conventions.drills.bidding import BidTheHand
from conventions.drills.exercise import Exercise, ExerciseKind
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.planning import Plan
from conventions.drills.read_partner import ReadPartner
from conventions.drills.rules import Rule, digest
from conventions.drills.syllabus import is_topic, note_targets, rare_hand_for, rule_targets
from conventions.drills.targets import Target
from conventions.errors import Unreadable
from conventions.system.enquiry import Stage
from explorer.location import Location
from explorer.practice.sealing import sealed, secret_bits, unsealed

# What an exercise's link carries so that "Next" stays in the same drill.
SETTINGS = ("drill", "from", "note", "rule", "to", "hands", "relay", "them")

_EXERCISES: dict[ExerciseKind, type[Exercise]] = {
    each.kind: each for each in (BidTheHand, ReadPartner, WhatDoesItMean, WhichCall)
}


class DrillKind(StrEnum):
    """What the player chose to practise, as `?drill=` spells it."""

    RELAY = "relay"
    BID = "bid"
    READ = "read"
    PLACE = "place"
    MEANING = "meaning"
    DUE = "due"


def _read_stage(text: str) -> Stage:
    try:
        return Stage(text)
    except ValueError:
        raise Unreadable(
            f"“{text[:40]}” is no stage of the relay: use shape, controls or honours"
        ) from None


def secret_stamp(value: object) -> str:
    """A mark that changes with the value, but does not give it away."""
    return salted_hmac("practice", digest(value)).hexdigest()[:16]


def stamp_of(exercise: Exercise) -> str:
    """A mark that changes with the right answer. Raises Unanswerable."""
    return secret_stamp(exercise.solution)


def drill_url(location: Location, query: Mapping[str, str]) -> str:
    """The address that deals an exercise with these settings."""
    return f"{reverse('next-question', args=[location.notebook.slug])}?{urlencode(query)}"


def next_drill_url(location: Location, settings: Mapping[str, str], last: Auction) -> str:
    """As `drill_url`, after an exercise on this auction. A chosen start keeps its vulnerability."""
    query = dict(settings)
    if "from" in settings and last.vul is not Vulnerability.NONE:
        query["vul"] = last.vul
    return drill_url(location, query)


@dataclass(frozen=True)
class Drill:
    location: Location
    settings: Mapping[str, str]
    serial: str  # Tells one asking of an exercise from the next.

    @staticmethod
    def of(location: Location, query: Mapping[str, str]) -> "Drill":
        settings = {name: query[name] for name in SETTINGS if query.get(name)}
        return Drill(location, settings, query.get("n", "")[:16])

    @property
    def kind(self) -> DrillKind | None:
        """None if the link names no drill, as one to a rule does not."""
        try:
            return DrillKind(self.settings.get("drill", ""))
        except ValueError:
            return None

    @property
    def depth(self) -> Stage:
        return _read_stage(self.settings.get("to", Stage.HONOURS))

    @property
    def note(self) -> str:
        """The slug of the note whose calls it keeps to, or ""."""
        return self.settings.get("note", "")

    @property
    def is_narrowed(self) -> bool:
        """Whether it keeps to a note. It cannot keep to one that defines no calls."""
        plan = self._plan(self.location.auction, rule=None)
        return plan.rare_hand is not None or bool(plan.targets)

    @property
    def can_read(self) -> bool:
        """Whether an enquiry can follow from here, and has to do with the chosen note."""
        location = self.location
        if not location.system.enquiry_starts:
            return False
        if not is_topic(location.system, self.note) and self.is_narrowed:
            return False
        if location.auction.opener is None:
            return True
        enquiry = location.position.enquiry
        return enquiry is not None and enquiry.is_asking

    def _plan(self, start: Auction, rule: Rule | None) -> Plan:
        system = self.location.system
        if rare := rare_hand_for(system, rule.key if rule else self.note):
            return Plan(system, rare.start, Stage.SHAPE, rare_hand=rare.test)
        enquiry_start = system.enquiry_after(self.settings.get("relay", ""))
        evenly, targets = self.settings.get("hands") == "even", self._targets(rule)
        plan = Plan(system, start, self.depth, evenly, targets)
        if enquiry_start and not start.calls and self.kind in (DrillKind.RELAY, DrillKind.READ):
            chosen = replace(enquiry_start.auction, vul=start.vul)
            start = chosen if enquiry_start.mount.scope.covers(chosen) else enquiry_start.auction
            return replace(plan, start=start, enquiry_only=not targets)
        return plan

    def _targets(self, rule: Rule | None) -> Sequence[Target]:
        if rule:
            return rule_targets(self.location.system, rule)
        if not self.note:
            return ()
        return note_targets(self.location.system, self.note, np.random.default_rng())

    def _new_exercise(self, plan: Plan) -> Exercise | None:
        rng = np.random.default_rng()
        if self.kind is DrillKind.READ:
            return plan.read_partner(rng)
        if self.kind is DrillKind.MEANING:
            return plan.know_the_meaning(rng)
        bidding = (
            replace(plan, them=self.location.their_system) if self.kind is DrillKind.BID else plan
        )
        if self.kind in (DrillKind.BID, DrillKind.RELAY) and not plan.targets:
            return bidding.bid_the_hand(rng)
        # A note or a rule comes with a hand, if the notes can bid one.
        return bidding.bid_the_hand(rng) or plan.know_the_meaning(rng)

    def new_url(self, start: Auction, rule: Rule | None) -> str | None:
        """The link to a new exercise, or None if this part of the system has none of its kind."""
        exercise = self._new_exercise(self._plan(start, rule))
        if exercise is None:
            return None
        return replace(self, serial=secrets.token_urlsafe(6)).url(exercise)

    def exercise(self, kind: ExerciseKind, calls: str, query: Mapping[str, str]) -> Exercise:
        """The exercise that a link names. Raises BridgeError."""
        location, part = self.location.at(calls, query), query.get("part", "")
        if kind is ExerciseKind.READ:
            part = _read_stage(part or Stage.SHAPE)
        exercise = _EXERCISES[kind](
            location.system, location.auction, location.hands, self.depth, part
        )
        them = location.their_system
        if kind is not ExerciseKind.BID or them is None:
            return exercise
        if query.get("deal"):
            deal = {**location.hands, **unsealed(query["deal"], location.hands, self.serial)}
        elif self.kind is DrillKind.BID and exercise.hand:
            # A link that was typed has no cards for them. It gets the same ones every time.
            rng = np.random.default_rng(secret_bits(location.hands, self.serial))
            (deal,) = full_deals(
                location.system, location.auction, location.all_hands, rng, 1, them
            )
        else:
            return exercise
        theirs = {seat: deal[seat] for seat in (NORTH, SOUTH)}
        return replace(
            exercise,
            hands={seat: deal[seat] for seat in (WEST, EAST)},
            opponents=Opponents(them, theirs, location.system),
        )

    def url(self, exercise: Exercise, **more: str) -> str:
        """The link to an exercise, with any more parameters."""
        location = replace(self.location, auction=exercise.auction, hands=exercise.hands)
        query = {
            **location.params,
            "part": exercise.part,
            **self.settings,
            "n": self.serial,
            **more,
        }
        if exercise.opponents:
            query["deal"] = sealed(exercise.opponents.hands, exercise.hands, self.serial)
        names = {"system": location.notebook.slug, "kind": exercise.kind}
        if exercise.auction.calls:
            names["calls"] = exercise.auction.slug
        path = reverse("question", kwargs=names)
        return f"{path}?{urlencode({name: value for name, value in query.items() if value})}"

    def next_url(self, last: Exercise) -> str:
        """The link that deals another exercise."""
        return next_drill_url(self.location, self.settings, last.auction)

    def identity(self, exercise: Exercise) -> str:
        """The stored name of this asking of an exercise, the same in every tab and reload."""
        hands = [str(hand) for hand in exercise.hands.values()]
        return digest(self.serial, str(exercise.kind), exercise.auction, hands, str(exercise.part))

    def heading(self, exercise: Exercise) -> str:
        if exercise.kind is ExerciseKind.BID:
            return "Answer the relay" if self.kind is DrillKind.RELAY else "Bid the hand"
        if exercise.kind is ExerciseKind.READ:
            return "Read partner"
        return "Know the meaning"
