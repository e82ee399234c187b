"""What release 0.1.0 stored, or put in a page, still means the same.

The digests here come from running that release. If one differs, every player is told that the rule
has changed, so update one only when the agreement itself is meant to change.
"""

import pytest

from conventions.auction import EAST, WEST
from conventions.drills.bidding import BidTheHand
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.read_partner import ReadPartner
from conventions.drills.rules import digest
from conventions.drills.syllabus import rule_named
from conventions.notation import read_auction, read_hand
from conventions.system.enquiry import Stage
from conventions.tables import compile_system
from explorer.location import Location
from explorer.models import Notebook
from explorer.practice.drill import Drill
from tests.systems import bundled

TOPICS = {
    "relay": "2925a7b520103070",
    "positive-response": "0c767570a5e2849d",
    "zoom": "c07581ff9f5d8eeb",
    "mirror": "dbd4f1c1ebfbe482",
    "long-suits": "553510bc7abb3dc6",
    "hearts-and-diamonds": "2f1096b231571ae8",
    "both-minors": "8900fbc0d07be3f5",
    "major-and-clubs": "6b1d1ee40ee3be12",
    "reverser": "2d1df74db271da80",
    "long-legged": "241ae11a66ea0637",
    "shortness": "93849c796bea75eb",
    "one-suiters": "876a4537ef825b21",
    "two-suiters": "578d0b84d39348eb",
    "three-suiters": "c825e2bf242645b2",
    "flat-hands": "7372009a7a203dcb",
    "lies": "2925a7b520103070",
    "controls": "e79cda47922f6d9d",
    "zoom-past-3nt": "a2cb217796e6c3fe",
    "super-positive": "9957cf68e86b9969",
    "one-or-two-controls": "7f58d5a0ec88d221",
    "scan-order": "efc109ca1934ae6e",
    "ace-king-scan": "208e15540b1dfde8",
    "queens-and-lower": "00068543845720ee",
    "stopping": "9f1afc76aa522736",
    "stop-signal": "1683f5be1b2e3564",
    "slam-try": "6831ce565b57b8d6",
    "sign-off": "7a1ead21d0727b24",
    "super-positive-run": "0c80f480c0040f3e",
    "interference": "2925a7b520103070",
}
CALLS = {
    "none  1N": "e98ca4fc63dbba3b",
    "none 1N 2C": "82f3693c1de831dc",
    "none 1N 2D": "43247d7bc44f14ca",
    "we P-1N 3N": "7b5bb9a2d44df56d",
}
NOTE = """```bids
1N = Strong {hcp 15-17, balanced}
  2C = Stayman
  2D = Transfer {H 5+}
  2D = Transfer {H 4, hcp 0-3}
  2D = Minors {C 5+, D 5+}
  3N = To play {any}
```"""

CLUB = bundled("strong-club")
NOTRUMP, _ = compile_system([("n", NOTE)])
RELAYED = read_auction("1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D")
RELAYER = {WEST: read_hand("AKQ2.J4.AKJ5.832")}
RESPONDER = {EAST: read_hand("6.KQT32.T63.KQ94")}


def test_the_relays_rules_keep_their_keys_and_fingerprints():
    assert {key: rule_named(CLUB, key).fingerprint for key in TOPICS} == TOPICS


def test_a_tables_rules_keep_their_keys_and_fingerprints():
    rules = [rule_named(NOTRUMP, key) for key in CALLS]
    assert {rule.key: rule.fingerprint for rule in rules} == CALLS


@pytest.mark.parametrize(
    ("exercise", "identity", "solution"),
    [
        (BidTheHand(CLUB, read_auction("1C"), RESPONDER), "851ce6f08f813810", "2c2b43bc4d96e90e"),
        (
            ReadPartner(CLUB, RELAYED, RELAYER, part=Stage.SHAPE),
            "563a4cec5b2471c1",
            "06848587fb22f933",
        ),
        (
            ReadPartner(CLUB, RELAYED, RELAYER, part=Stage.HONOURS),
            "67c2867b534de087",
            "490bf308848d9628",
        ),
        (WhatDoesItMean(NOTRUMP, read_auction("1N-2C")), "3c9ed583082a1f2b", "82f3693c1de831dc"),
        (
            WhichCall(NOTRUMP, read_auction("1N"), part=digest("Stayman")),
            "8adb0b69699b845b",
            "fb1370dccce1453d",
        ),
    ],
)
def test_an_open_tab_keeps_its_identity_and_its_stamp(exercise, identity, solution):
    assert Drill(Location(Notebook()), {}, "serial").identity(exercise) == identity
    assert digest(exercise.solution) == solution
