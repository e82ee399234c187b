import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Turn
from conventions.call import CALL, PASS
from conventions.errors import Illegal


def table(calls, we_dealt=True):
    return Auction(tuple(CALL[call] for call in calls.split()), we_dealt)


def written(slug):
    return Auction.of(Turn(CALL[call.strip("()")], "(" not in call) for call in slug.split("-"))


def slugs(calls):
    return " ".join(call.slug for call in calls)


@pytest.mark.parametrize(
    ("calls", "cause"),
    [
        ("1S 1D", "1♦ is lower than 1♠"),
        ("1N P 1S", "1♠ is lower than 1NT"),
        ("1H X 1H", "1♥ has already been bid"),
        ("X", "no bid to double"),
        ("P XX", "no bid to redouble"),
        ("1H P X", "cannot double its own 1♥"),
        ("1H X X", "already doubled"),
        ("1H X XX X", "already doubled"),
        ("1H XX", "needs an opponent's double"),
        ("1H X P XX", "needs an opponent's double"),
        ("1H P P P 2H", "after the end"),
        ("P P P P P", "after the end"),
    ],
)
def test_an_illegal_call_is_refused_with_its_cause(calls, cause):
    with pytest.raises(Illegal, match=cause):
        table(calls)


@pytest.mark.parametrize(
    ("calls", "legal"),
    [
        ("7H P", "P 7S 7N"),
        ("7H 7S", "P X 7N"),
        ("7S X", "P XX 7N"),
        ("7H 7S P P", "P X 7N"),
        ("7N X P P", "P XX"),
        ("7N P P P", ""),
    ],
)
def test_the_legal_calls_are_those_of_the_laws(calls, legal):
    assert slugs(table(calls).legal_calls()) == legal


@pytest.mark.parametrize(
    ("calls", "contract"),
    [
        ("1H X 2H P P P", "2♥ by West"),
        ("1H X XX P P P", "1♥ redoubled by West"),
        ("1C P 1N P 3N P P X P P P", "3NT doubled by East"),
        ("1H 2H P 3H P P P", "3♥ by North"),
        ("1C X P 1S P 4S P P P", "4♠ by South"),
    ],
)
def test_the_first_of_the_side_to_name_the_strain_declares(calls, contract):
    assert table(calls).finished
    assert str(table(calls).contract) == contract


def test_four_passes_end_the_auction_with_no_contract():
    assert not table("P P P", we_dealt=False).finished
    assert table("P P P P").finished
    assert table("P P P P").contract is None


def test_our_last_pass_is_offered_and_never_made_for_us():
    auction = written("1S-2S")
    assert (auction.finished, auction.player) == (False, WEST)
    assert PASS in auction.legal_calls()
    assert auction.then(PASS).finished


@pytest.mark.parametrize(
    ("calls", "we_dealt", "slug", "seat", "opener"),
    [
        ("1C P 1H P 1S", True, "1C-1H-1S", 1, WEST),
        ("1N 2H 2N", True, "1N-(2H)-2N", 1, WEST),
        ("2S X P 2N", False, "(2S)-X-2N", 1, SOUTH),
        ("P 1C", False, "(P)-1C", 2, WEST),
        ("P 1C", True, "P-(1C)", 2, NORTH),
        ("P P 1C", True, "P-1C", 3, EAST),
        ("P P P 1C", False, "(P)-P-1C", 4, EAST),
    ],
)
def test_the_slug_writes_our_calls_and_shows_the_seat(calls, we_dealt, slug, seat, opener):
    auction = table(calls, we_dealt)
    assert (auction.slug, auction.opening_seat, auction.opener) == (slug, seat, opener)
    assert written(slug) == auction


def test_tables_match_after_the_leading_passes():
    assert slugs(written("(P)-P-1N-(2H)-P").sequence) == "1N (2H) P"


def test_their_call_can_replace_the_pass_that_ended_the_auction():
    auction = written("1C-P")
    assert auction.finished
    reopened = auction.then_theirs(CALL["1H"])
    assert (reopened.slug, reopened.finished) == ("1C-P-(1H)", False)


def test_they_cannot_call_twice_or_after_our_last_pass():
    with pytest.raises(Illegal, match="our turn"):
        written("1C-(1H)").then_theirs(CALL["2H"])
    with pytest.raises(Illegal, match="after the end"):
        written("1C-(1H)-P-P").then_theirs(CALL["2H"])


def test_an_auction_goes_back_to_an_earlier_call():
    auction = written("(2S)-X-2N")
    assert [auction.until(length).slug for length in range(3)] == ["", "(2S)", "(2S)-X"]
