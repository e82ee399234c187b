import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conventions.errors import BridgeError, Illegal
from conventions.notation import read_hand

HAND = "AQ953.K2.T84.J76"
NO_DIAMONDS = "AQ953.K2..JT8764"


@pytest.mark.parametrize(
    "text",
    [
        HAND,
        "aq953.k2.t84.j76.",
        "359QA.2K.4810.67J",
        "AQ953 K2 1084 J76",
        "AQ953-K2-T84-J76",
        "AQ953 \u2013 K2 \u2013 T84 \u2013 J76",
        "AQ953—K2—T84—J76",
        "AQ953, K2, T84, J76.",
        "AQ953/K2/T84/J76",
        "A Q 9 5 3  K 2  10 8 4  J 7 6",
        "A-Q-9-5-3 K-2 10-8-4 J-7-6",
        "\ufeffAQ953\xa0K2\xa0T84\xa0J76\r\n",
        "AQ953\r\nK2\r\n10 8 4\r\nJ76\r\n",
        "AQ953\n\nK2\n\nT84\n\nJ76",
        "♠A-Q-9-5-3 ♥K-2 ♦10-8-4 ♣J-7-6",
        "S:AQ953 H:K2 D:T84 C:J76",
        "S AQ953 H K2 D T84 C J76",
        "SAQ953.HK2.DT84.CJ76",
        "saq953hk2dt84cj76",
        "cj76d1084saq953hk2",
        "Spades: AQ953, Hearts: K2, Diamonds: T84, Clubs: J76",
        "♠\ufe0fAQ953 ❤\ufe0fK2 ♦\ufe0fT84 ♣\ufe0fJ76",
        ":spades:AQ953 :hearts:K2 :diamonds:T84 :clubs:J76",
        "!saq953 !HK2 !dT84 !CJ76",
        "♤AQ953 ♡K2 ♢T84 ♧J76",
        "AQ953♠ K2♥ T84♦ J76♣",
        "AQ953s K2h T84d J76c",
        "♠ AQ953\n K2\n T84\n♣ J76",
        "♠AQ953 K2 T84 ♣J76",
        "♠AQ953, K2, T84, ♣J76",
        "[hv=d=w&v=e&w=saq953hk2dt84cj76&a=1cp]133|100[/hv]",
        "https://www.bridgebase.com/tools/handviewer.html?S=SAQ953HK2D1084CJ76&d=s",
        "♠AQ953 ♥K2 ♦T84 ♣J76 (10 HCP)",
        "West: AQ953 K2 T84 J76",
        "S:AQ953.K2.T84.J76",
        "“AQ953 K2 T84 J76”?",
        "AD953 R2 1084 V76",
        "AV953 H2 1084 B76",
        "AD953 K2 1084 B76",
        "♠AD953 ♥K2 ♦1084 ♣W76",
    ],
)
def test_one_hand_is_read_in_every_spelling(text):
    assert str(read_hand(text)) == HAND


@pytest.mark.parametrize(
    "text",
    [
        NO_DIAMONDS,
        "aq953.k2..jt8764.",
        "AQ953.K2.-.JT8764",
        *(f"AQ953 K2 {void} JT8764" for void in ("-", "--", "---", "—", "void", "Void")),
        "AQ953\nK2\n\nJT8764\n",
        "AQ953\tK2\t\tJT8764",
        "AQ953-K2--JT8764",
        "AQ953-K2---JT8764",
        "AQ953-K2-void-JT8764",
        "♠AQ953 ♥K2 ♦ ♣JT8764",
        "♠AQ953 ♥K2 ♣JT8764",
        "S AQ953 H K2 D void C JT8764",
        "saq953hk2dcjt8764",
        "♠AQ953\nK2\n\n♣JT8764",
    ],
)
def test_a_void_is_read_in_every_spelling(text):
    assert str(read_hand(text)) == NO_DIAMONDS


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("Q9853 KQ102 J9 106", "Q9853.KQT2.J9.T6"),
        ("xxx-xxx-Kxxx-AKQ", "xxx.xxx.Kxxx.AKQ"),
        ("sakxxxxhkxxxdkcax", "AKxxxx.Kxxx.K.Ax"),
        ("ck1098daj987sk106h10", "KT6.T.AJ987.KT98"),
        ("AKX QXXX JXX XXX", "AKx.Qxxx.Jxx.xxx"),
        ("ST5.H982.D874.CAQ632", "T5.982.874.AQ632"),
        (".AKQ32.J876.5432", ".AKQ32.J876.5432"),
        (" .akq32.j876.5432\n", ".AKQ32.J876.5432"),
        ("akq32.j876.5432.", "AKQ32.J876.5432."),
        ("♠ AKQ32♥ J876♦ 5432♣", ".AKQ32.J876.5432"),
        ("♠AKQ32 ♥J876 ♦5432 ♣", "AKQ32.J876.5432."),
        ("AKQ-xxx--Kxxxxxx", "AKQ.xxx..Kxxxxxx"),
        ("A-Jxx-Kxxxx-Qxxx", "A.Jxx.Kxxxx.Qxxx"),
        ("A-Jxx Kxx Qxx xxx", "AJxx.Kxx.Qxx.xxx"),
        ("R82 AD73 A94 V32", "K82.AQ73.A94.J32"),
    ],
)
def test_cards_stay_in_their_own_suits(text, hand):
    assert str(read_hand(text)) == hand


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cards"),
        ("AQ953.K2.T84.J7", "has 12 cards, not 13"),
        ("♠AQ953 ♥K2 ♦T84 ♣J762", "has 14 cards, not 13"),
        ("AQ993.K2.T84.J76", "♠9 twice"),
        ("AQ953.K2.T84.JZ6", "“Z” is not a card"),
        ("AQ953.K٢.T84.J76", "is not a card"),
        ("AQ953.K2.T84.J7.6", "5 suits, not 4"),
        ("AQ953..K2.T84.J76", "not clear where each suit ends"),
        ("AQ953 K2 JT8764", "which is void"),
        ("AQ953.K2.JT8764", "which is void"),
        ("AQ953 K2 JT8764.", "which is void"),
        ("AQ953 - K2 - JT8764", "which is void"),
        ("AQ953\nK2\nJT8764\n", "which is void"),
        ("♠AQ953 K2 ♣JT8764", "which is void"),
        ("A-Jxx Kxxxx Qxxx", "which is void"),
        ("♠AQ953 K2 ♦T84 ♣J76", "no label"),
        ("♠ A K 10 3 Q54 ♦J87 ♣654", "no label"),
        ("♠ A K 3 2 Q 5 4 ♦ J 8 7 ♣ 6 5 4", "no label"),
        ("AQ953 ♥K2 ♦T84 ♣J76", "“AQ953” has no suit label"),
        ("♠AQ953 ♠K2 ♦T84 ♣J76", "spades twice"),
        ("AV953 A2 T84 876", "differ in French and Dutch"),
        ("AQ953 K2 D84 J76", "“D” is not a card"),
        ("S AD953 H K2 D T84 C B76", "suits or honours"),
        ("S AKD32 H 5432 C 65432", "suits or honours"),
        ("4=5=2=2", "a shape, not a hand"),
        ("5M332", "a shape, not a hand"),
        ("[hv=w=saq953hk2dt84cj76&e=sk2haq953dj76ct84]", "holds 2 hands"),
        (f"{HAND} K2.AQ953.J76.T84", "holds 2 hands"),
        ("♠AQ953 ♥K2 ♦T84 ♣J76\n♠K2 ♥AQ953 ♦J76 ♣T84", "holds 2 hands"),
        ("[hv=d=w&a=1c]", "no hand"),
        (HAND + " " * 2000, "longer than 2,000 characters"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_or_ambiguous_hand_is_refused_with_its_cause(text, cause):
    with pytest.raises(BridgeError, match=cause):
        read_hand(text)


def test_the_message_quotes_the_hand():
    with pytest.raises(Illegal) as error:
        read_hand("AQ953 K2 T84 J7")
    assert str(error.value) == "“AQ953 K2 T84 J7”: it has 12 cards, not 13"


DECK = [(suit, rank) for suit in range(4) for rank in "AKQJT98765432"]
LAYOUTS = [
    "{} {} {} {}",
    "{}\n{}\n{}\n{}",
    "S{} H{} D{} C{}",
    "{}♠ {}♥ {}♦ {}♣",
    "c{3}s{0}d{2}h{1}",
]


@settings(derandomize=True, deadline=None, database=None)
@given(st.permutations(DECK), st.sampled_from(LAYOUTS), st.sampled_from(["T", "10"]))
def test_any_hand_reads_back_in_any_layout(deck, layout, ten):
    held = [card for card in DECK if card in deck[:13]]
    suits = ["".join(rank for suit, rank in held if suit == wanted) for wanted in range(4)]
    text = layout.format(*(suit.replace("T", ten) or "-" for suit in suits))
    assert str(read_hand(text)) == ".".join(suits)


PIECES = [*"AKDVHSCx10♠♣♥.,-/ \t\n\0²\ud800ß", "void", "AQ953", "K2", "T84", "J76", "[hv=w="]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_hand_or_a_printable_message(text):
    try:
        hand = read_hand(text)
    except BridgeError as error:
        assert str(error).isprintable()  # noqa: PT017 (either outcome is right)
    else:
        assert sum(hand.shape) == 13
