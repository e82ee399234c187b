"""What ships must obey its own rules: tables compile, examples replay and links lead somewhere."""

import re

import pytest

from conventions.deals.checking import Verdict, replay
from conventions.notation import read_auction
from conventions.relay.topics import Topic
from explorer.notebooks.bundled import bundled_systems
from tests.systems import bundled, compiled

BUNDLED = {system.slug: system for system in bundled_systems()}
STRONG_CLUB = BUNDLED["strong-club"]
EXAMPLES = [
    pytest.param(slug, example, id=f"{slug}/{example.slug}")
    for slug, system in BUNDLED.items()
    for example in system.examples
]


def found_in(slug, pattern):
    system = BUNDLED[slug]
    texts = [note.body for note in system.notes] + [each.commentary for each in system.examples]
    return {found for text in texts for found in re.findall(pattern, text)}


@pytest.mark.parametrize("slug", BUNDLED)
def test_the_bid_tables_have_no_mistakes(slug):
    _, mistakes = compiled(slug)
    assert not mistakes


@pytest.mark.parametrize(("slug", "example"), EXAMPLES)
def test_an_example_is_bid_within_its_system_to_the_final_pass(slug, example):
    system, _ = compiled(slug)
    replayed = replay(system, example.bidding, example.hands)
    assert replayed.verdict is Verdict.WITHIN, str(replayed)
    assert example.bidding.finished


def test_the_replay_catches_an_answer_that_is_one_step_out():
    system, _ = compiled("strong-club")
    worked = next(each for each in STRONG_CLUB.examples if each.east == "6.KQT32.T63.KQ94")
    departure = replay(system, read_auction("1C-1N-2C-2D-2H-2S"), worked.hands).departure
    assert (departure.call.slug, departure.choice.call.slug) == ("2S", "2N")


@pytest.mark.parametrize("slug", BUNDLED)
def test_links_between_notes_lead_to_notes(slug):
    linked = found_in(slug, r"\]\(\.\./([^/)]+)")
    assert linked <= {note.slug for note in BUNDLED[slug].notes}


@pytest.mark.parametrize("slug", BUNDLED)
def test_every_steps_block_has_steps_to_print(slug):
    system, _ = compiled(slug)
    auctions = found_in(slug, r"```steps\n(.+)\n```")
    assert [text for text in auctions if not system.position(read_auction(text)).options] == []


def test_every_rule_of_the_relay_has_a_strong_club_note():
    tags = [definition.tags for definition in bundled("strong-club").relays.definitions]
    assert set(Topic).union(*tags) <= {note.slug for note in STRONG_CLUB.notes}
