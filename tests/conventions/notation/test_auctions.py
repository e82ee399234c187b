import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conventions.auction import Auction, Vulnerability
from conventions.call import CALLS, PASS
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.notation import read_auction, read_call

SPELLINGS = {
    "1N": ["1N", "1NT", "1n", "1 NT", "1SA", "1BA", "1SZ", "1 no trump", "1Nt!"],
    "1S": ["1♠", "1!s", "1!S", "1:spades:", "1 :spades:", "1S:", "1♤", "1♠\ufe0f", "1 spade"],
    "3H": ["3 :hearts:", "3❤\ufe0f", "3 h", "\uff13\uff28", "3H*"],
    "1C": ["1C", "1c."],
    "P": ["P", "p", "Pass", "pass", "Passe", "--", "No", "NB", "pas", "No bid"],
    "X": ["X", "x", "Dbl", "DBL", "Db", "D", "d", "Dble", "ktr", "contre", "Double"],
    "XX": ["XX", "Rdbl", "Rbl", "Rd", "RD", "R", "r", "Redouble"],
}


@pytest.mark.parametrize(("slug", "text"), [(s, t) for s, ts in SPELLINGS.items() for t in ts])
def test_a_call_is_read_in_every_spelling(slug, text):
    assert read_call(text).slug == slug


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not a call"), ("1C 1H", "more than one"), ("8C", "1 to 7"), ("AP", "not a call")],
)
def test_what_is_not_one_call_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_call(text)


@pytest.mark.parametrize(
    ("text", "slug"),
    [
        ("", ""),
        (" \r\n", ""),
        ("1C-1H-1S", "1C-1H-1S"),
        ("1H 2H", "1H-2H"),
        ("1♣-1♥; 1NT-3♣", "1C-1H-1N-3C"),
        ("\ufeff1♣\xa0\u2013\xa01♥\r\n1NT \u2013 3♣.\r\n", "1C-1H-1N-3C"),
        ("1C - 1H 1S - 2C", "1C-1H-1S-2C"),
        ("1C - 1H -\n1S - 2C", "1C-1H-1S-2C"),
        ("1C 1H - 1S 2C", "1C-1H-1S-2C"),
        ("1C -- 1H -- 1S", "1C-1H-1S"),
        ("“1c → 1h → 2 nt”", "1C-1H-2N"),
        ("1C--(P)--1H--(1!s)", "1C-1H-(1S)"),
        ("(3H) X (XX)", "(3H)-X-(XX)"),
        ("(1H) (2H) X", "(1H)-P-(2H)-X"),
        ("1N(2H)2N", "1N-(2H)-2N"),
        ("1N (2H!) 2N", "1N-(2H)-2N"),
        ("1N-3N AP", "1N-3N-P"),
        ("1C Pass AP", "1C-P"),
        ("1N (X) all pass", "1N-(X)-P-P"),
        ("1C! 2D!(text) 3♣* 3D =1= 3H¹", "1C-2D-3C-3D-3H"),
        ("1C(16+) 1N(5 hearts) 2C (R) 2D {clubs (4+)}", "1C-1N-2C-2D"),
        ("1N (15-17) 2C (3) 2D (H)", "1N-2C-2D"),
        ("1C*-1H(1)\n* 16+, not 2C\n(1) 4+ spades", "1C-1H"),
        ("1C-1H-?", "1C-1H"),
        ("1C-1H ??", "1C-1H"),
        ("1C-1H-(??)", "1C-1H"),
        ("1C-1H?", "1C-1H"),
        ("1!d", "1D"),
        ("1S-2S-4Sx", "1S-2S-4S-(X)"),
        ("Opener  Responder\n1C      1H\n1S      2C", "1C-1H-1S-2C"),
        ("West\tEast\n\t1C\n1H\t1S", "1C-1H-1S"),
    ],
)
def test_text_is_read_as_our_side_with_theirs_in_brackets(text, slug):
    assert read_auction(text).slug == slug


@pytest.mark.parametrize(
    ("text", "slug"),
    [
        ("1♠-P-2♦-P-2♥", "1S-2D-2H"),
        ("1D \u2013 Pass \u2013 1S", "1D-1S"),
        ("P,1D,2N,X", "(P)-1D-(2N)-X"),
        ("P P P 1C", "(P)-P-1C"),
        ("P P P P", "P-P"),
        ("1H-P-2H", "1H-2H"),
        ("1NT-X", "1N-(X)"),
        ("1Dx", "1D-(X)"),
        ("1D D", "1D-(X)"),
        ("1d!d", "1D-(X)"),
        ("2DDR", "2D-(X)-XX"),
        ("1hxxx", "1H-(X)-XX"),
        ("3cp6cppp", "3C-6C-P"),
        ("1N3H4CP4HXR4S", "1N-(3H)-4C-4H-(X)-XX-(4S)"),
        ("1N P 3N AP", "1N-3N-P"),
        ("1H 1S -- 2S", "1H-(1S)-P-(2S)"),
        ("1H X - 2H", "1H-(X)-P-(2H)"),
        ("1H P 2H P - 4H P P P", "1H-2H-4H-P"),
        ("1H - - 1S", "1H-P-(1S)"),
        ("1H - 2H -\n4H - - -", "1H-2H-4H-P"),
        ("1S 2H 2S 3H\n4S AP", "1S-(2H)-2S-(3H)-4S-P"),
        ('[Auction "E"]\n- 1C! =1= 1H $1 1S?\n[Note "1:2C or so"]', "1C-(1H)-1S"),
        ("[hv=d=w&v=e&a=1n(15-17)p2c!(4H)d?]", "1N-2C-(X)"),
        ("West North East South\n1N P 2C P\n2D AP", "1N-2C-2D-P"),
        ("West North East South\n1S 2H 2S", "1S-(2H)-2S"),
        ("West North East South 1S 2H 2S 3H 4S", "1S-(2H)-2S-(3H)-4S"),
        ("West\nNorth\nEast\nSouth\n1S\n2H\n2S", "1S-(2H)-2S"),
        ("West\tNorth\tEast\tSouth\r\n\t\t1C\t1H\r\n1S\t?", "1C-(1H)-1S"),
        ("W\tN\tE\tS\n1C\t\t1H\t\n1S\t\t2C", "1C-1H-1S-2C"),
        ("West  North  East  South\n             1C    1H\n1S    2H", "1C-(1H)-1S-(2H)"),
        ("West North East South\n1C 1H\n1S P 2S P", "1C-(1H)-1S-2S"),
        ("West North East South\nAnn Bob Cy Di\n— — 1C Pass\n1H Pass 1S", "1C-1H-1S"),
        ("North East South West\n1H - 2H -\n4H - - -", "1H-2H-4H-P"),
        ("| W | N | E | S |\n|---|---|---|---|\n| | P | 1C | 1H |\n| X | | | |", "(P)-1C-(1H)-X"),
        ("You   LHO   CHO   RHO\n                  1H\nX     2H    ?", "(1H)-X-(2H)"),
        ("You\tLHO\tCHO\tRHO\n\t1S\tP\t2S\n?", "(1S)-P-(2S)"),
        ("You LHO CHO RHO\n1H\nX P 1S P", "(1H)-X-1S"),
        ("RHO You LHO CHO\n1H X 2H 2S", "(1H)-X-(2H)-2S"),
        ("You LHO CHO RHO 1S P 2S ?", "(1S)-P-(2S)"),
    ],
)
def test_text_is_otherwise_read_as_all_four_seats(text, slug):
    assert read_auction(text).slug == slug


def test_the_other_side_has_the_same_calls_seen_from_its_own_seats():
    auction = read_auction("1N P 2C X", Vulnerability.WE)
    assert (auction.slug, auction.swapped().slug) == ("1N-2C-(X)", "(1N)-P-(2C)-X")
    assert auction.swapped().vul == Vulnerability.THEY
    assert read_auction("1N P 2C").swapped().slug == "(1N)-P-(2C)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1M", "“1M” is a pattern"),
        ("1x", "pattern"),
        ("1X", "pattern"),
        ("3x (X) XX", "pattern"),
        ("1N-2H/2N", "“2H/2N” is a pattern"),
        ("1N-2♥ / 2♠", "pattern"),
        ("1C-2N+", "pattern"),
        ("1N (2M) X", "pattern"),
        ("1N (2H/2S) X", "pattern"),
        ("1N-(8H)-2N", "1 to 7"),
        ("1N (2Q) 2N", "“2Q” is not a call"),
        ("1N-(oops)-2N", "“oops” is not a call"),
        ("1N (2H natural) 2N", "opponent's call or a note"),
        ("1N (2 hearts) 2N", "opponent's call or a note"),
        ("1N (2H 2N", "bracket"),
        ("1 1 2 2", "symbols were lost"),
        ("1♣ 1 1♠ 2", "symbols were lost"),
        ("1♠ 2 Dbl", "symbols were lost"),
        ("1T-1K", "read in English"),
        ("1SAP", "spades and all pass, or notrump"),
        ("1C ? 1H", "only come last"),
        ("1C -- 1H 1S -- 2C", "pass or a separator"),
        ("red 1C-1H", "depends on our seat"),
        ("1C-1H favourable", "depends on our seat"),
        ("1C-٢H", "not a call"),
        ("1C\0", "not a call"),
        ("West North East South\n1C 1H\n1S 2C", "who dealt"),
        ("You LHO CHO RHO\n1H P", "who dealt"),
        ("West North East South\n- 1H - 2H\n- 4H", "who dealt"),
        ("W\tN\tE\tS\n1C\t1H\t\t2H\n2S", "empty cell"),
        ("West East North South\n1C 1H 1S 2C", "clockwise"),
        ("[hv=s=sakq]", "no auction"),
        ("1C " * 700, "longer than 2,000 characters"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_unreadable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause) as error:
        read_auction(text)
    assert len(str(error.value)) < 250


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1S-1D", "1♦ is lower than 1♠"),
        ("1S P 1D", "1♦ is lower than 1♠"),
        ("1C-1H-X-1D", "1♦ is lower than 1♥"),
        ("1N-(2H)-P-P-2S", "2♠ comes after the end of the auction"),
        ("1N AP 2C", "a call comes after the end of the auction"),
        ("X", "there is no bid to double"),
    ],
)
def test_an_illegal_auction_is_quoted_with_the_fault_of_its_likelier_reading(text, cause):
    with pytest.raises(Illegal) as error:
        read_auction(text)
    assert str(error.value) == f"“{text}”: {cause}"


@st.composite
def auctions(draw):
    calls = ()
    for _ in range(draw(st.integers(0, 14))):
        legal = [call for call in CALLS if _is_legal((*calls, call))][:6]
        if legal:
            calls += (draw(st.sampled_from([PASS, *legal])),)
    return Auction(calls, draw(st.booleans()), draw(st.sampled_from(Vulnerability)))


def _is_legal(calls):
    try:
        return bool(Auction(calls))
    except Illegal:
        return False


@settings(derandomize=True, deadline=None, database=None)
@given(auctions())
def test_every_auction_reads_back_as_it_is_written(auction):
    for text in (auction.slug, str(auction), f" {auction.slug.lower()} ", str(auction) + "\n"):
        assert read_auction(text, auction.vul) == auction


PIECES = [*"1278CHSNPXDR()[]!*?-/;| \t\n\0²٣\ud800ß♠", "AP", "W N E S\n", "You LHO CHO RHO\n"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_an_auction_or_a_printable_message(text):
    try:
        auction = read_auction(text)
    except BridgeError as error:
        assert str(error).isprintable()  # noqa: PT017 (either outcome is right)
    else:
        assert read_auction(auction.slug) == auction
