from itertools import permutations
from urllib.parse import quote, quote_plus

import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.errors import Unreadable
from conventions.formats.boards import read_boards
from conventions.formats.encoding import decoded
from conventions.notation import read_auction, read_hand

N, E, S, W = "AKQ2.A4.KJ52.A32", "JT98.J98.AQ9.JT8", "6.KQT32.T63.KQ94", "7543.765.874.765"
DEAL = f'[Deal "N:{N} {E} {S} {W}"]'
HANDS = {NORTH: N, EAST: E, SOUTH: S, WEST: W}
MD = "S6H23TQKD36TC49QK,S7543H765D874C765,SAKQ2HA4DKJ52CA32,"
LIN = f"pn|Sam,Wes,Nan,Eve|md|3{MD}|ah|Board 7|sv|e|mb|1C!|an|16+ & strong|mb|p|mb|1N|pg||"
VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"


def game(number=1, rest="", deal=DEAL):
    return f'[Board "{number}"]\n[Dealer "N"]\n{deal}\n{rest}\n'


def only(text):
    (board,), corrupt = read_boards(text)
    assert not corrupt
    return board


def hands(board):
    return {seat: str(hand) for seat, hand in board.hands.items()}


def calls(board):
    return " ".join(call.slug for call in board.calls)


@pytest.mark.parametrize(
    "text",
    [
        game(),
        game(rest='[Contract "?"]'),
        game(deal="{par 140}\n" + DEAL),
        game(deal='{over\n\nlines [Deal "x"]}\n% [Board "9"]\n; [Board "8"]\n' + DEAL),
        game(rest="\nAverage 10.2 HCP over 1 board"),
        game(rest='[Dealer "S"]'),
        game(deal=f'[Deal "S:{S} {W} {N} {E}"]'),
        game(deal=f'[Deal "N:{N} {E} {S} -"]'),
        game().replace("T", "10").lower(),
        game().replace("\n", " "),
        game().replace("\n", "\r\r\n"),
        game().replace(N, "SAKQ2.HA4.DKJ52.CA32"),
        decoded(game().encode("utf-16"), "set.pbn"),
    ],
)
def test_a_bare_pbn_deal_loads_however_it_is_dressed(text):
    board = only(text)
    assert (board.number, board.dealer, hands(board), board.calls) == (1, NORTH, HANDS, ())


def test_a_void_shifts_no_suit_and_a_dash_is_an_unknown_hand():
    assert hands(only('[Deal "E:- .AKQ32.J876.5432 - -"]')) == {SOUTH: ".AKQ32.J876.5432"}


@pytest.mark.parametrize(
    ("auction", "dealer", "expected"),
    [
        ('"E"]\n1C Pass 1H', EAST, "1C P 1H"),
        ('"W"]\n- - 1C Pass\n1H *', EAST, "1C P 1H"),
        ('"S"]\n1C Pass AP', SOUTH, "1C P P P"),
        ('"S"]\nAP', SOUTH, "P P P P"),
        ('"W"]\n1H X XX Pass Pass Pass\n73 boards, 2 passed out', WEST, "1H X XX P P P"),
        ('"N"]\n1nt! $1 pass? {slow}\n\n2C +\n\nTotal 12', NORTH, "1N P 2C"),
    ],
)
def test_a_pbn_auction_starts_with_its_own_seat(auction, dealer, expected):
    board = only(f"{DEAL}\n[Auction {auction}\n")
    assert (board.dealer, calls(board), board.alerts) == (dealer, expected, {})


def test_pbn_notes_are_alerts():
    board = only(game(rest='[Auction "N"]\n1C=1= Pass 1NT =2=\n[Note "1:16+; \\"any\\" {x}"]'))
    assert board.alerts == {0: '16+; "any" {x}', 2: ""}


def test_pbn_values_carry_over_where_the_file_says_so():
    first = game(1, '[North "Nan"][South "##Sam"][East "Eve"][Vulnerable "Both"]')
    _, second = read_boards(first + "\n" + game(2, '[North "#"][Vulnerable "#"]')).boards
    assert second.players == {NORTH: "Nan", SOUTH: "Sam"}
    assert len(second.vulnerable) == 4


def test_the_board_number_supplies_a_missing_dealer_and_vulnerability():
    board = only(f'[Board "12"]{DEAL}')
    assert (board.dealer, board.vulnerable) == (WEST, {NORTH, SOUTH})


def test_games_without_blank_lines_between_them_all_load():
    text = "".join(game(n, f'[Auction "N"]\n{n}C AP') for n in (1, 2))
    assert [calls(board) for board in read_boards(text).boards] == ["1C P P P", "2C P P P"]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (game(2).replace("AKQ2", "AKQ"), "North’s hand “AKQ.A4.KJ52.A32”: it has 12 cards"),
        (game(2).replace("7543", "A543"), "North and West both hold the ♠A"),
        (game(2).replace(f" {W}", ""), "needs 4 hands"),
        (game(2).replace(f'{W}"]', W), "is damaged"),
        (game(2, 'Auction "N"]\n1C AP'), "is damaged"),
        (game(2, deal=""), "no hands"),
        (game(2, '[Auction "N"]\n1S 1C'), "1♣ is lower than 1♠"),
        (game(2, '[Auction "N"]\n1S AP\n2C'), "after the end"),
        (game(2, '[Auction "N"]\n1S ^I 1C'), "insufficient"),
        (game(2, '[Auction "N"]\n8S'), "8S"),
        (game(2, '[Auction "E"]\n1S'), "North deals, but the auction starts with East"),
        (game(2, '[Vulnerable "red"]'), "“red” is not a vulnerability"),
        (game(2, "{never closed"), "no closing }"),
    ],
)
def test_a_corrupt_pbn_board_is_named_and_the_others_load(broken, cause):
    boards, (corrupt,) = read_boards("\n".join([game(1), broken, game(3, "{fine}")]))
    assert [board.number for board in boards] == [1, 3]
    assert str(corrupt).startswith("Board 2: ")
    assert cause in str(corrupt)


@pytest.mark.parametrize(
    "text",
    [
        LIN,
        LIN + "pc|SJ|pc|S6|pc",
        "Tuesday | club night\n" + LIN.replace("|mb", "|\r\nmb"),
        LIN.replace("|mb|p", f"|nt|a | bar {VIEWER}n=1|mb|p"),
        LIN.replace("mb|p|mb|1N", "mb|P1nt"),
        VIEWER + "bbo=y&lin=" + quote(LIN),
        VIEWER + "lin=" + quote_plus(LIN) + "&c=9",
        VIEWER + "lin=" + LIN,
        f"See {VIEWER}lin={quote(LIN)[:90]}\n{quote(LIN)[90:]}\nWhat went wrong?",
        VIEWER + "s=c49qkd1063hkq1032s6&W=S7543H765D874C765&n=SAKQ2HA4DKJ52CA32&d=n&v=e&b=7"
        "&sn=Sam&wn=Wes&nn=Nan&en=Eve&a=1C!(16%2B%20%26%20strong)P{hm}1N?",
    ],
)
def test_lin_and_links_give_the_same_board(text):
    board = only(text)
    assert (board.number, board.dealer, board.vulnerable) == (7, NORTH, {EAST, WEST})
    assert (hands(board), calls(board), board.alerts) == (HANDS, "1C P 1N", {0: "16+ & strong"})
    assert board.players == {SOUTH: "Sam", WEST: "Wes", NORTH: "Nan", EAST: "Eve"}


@pytest.mark.parametrize(("digit", "dealer"), [(1, SOUTH), (2, WEST), (3, NORTH), (4, EAST)])
def test_the_lin_digit_names_the_dealer(digit, dealer):
    assert only(f"md|{digit}{MD}|").dealer == dealer


def test_lin_headings_belong_to_the_deal_that_follows_them():
    text = f"pn|a,b,c,d|ah|Board 1|sv|b|md|1{MD}|mb|p|pn|e,f,g,h|ah|Board 2|sv|0|md|2{MD}|"
    found = [(b.number, b.players[SOUTH], len(b.vulnerable)) for b in read_boards(text).boards]
    assert found == [(1, "a", 4), (2, "e", 0)]


def test_each_room_of_a_match_has_its_own_players():
    text = "pn|a,b,c,d,e,f,g,h|" + "".join(f"qx|{room}|md|1{MD}|" for room in ("o4", "c4", "o5"))
    found = [(board.number, board.players[SOUTH]) for board in read_boards(text).boards]
    assert found == [(4, "a"), (4, "e"), (5, "a")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("1N", "9N", "“9N” is not a call"), ("md|3", "md|7", "not a dealer"), ("md|", "", "no deal")],
)
def test_a_corrupt_lin_board_is_named_and_the_others_load(old, new, cause):
    broken = LIN.replace(old, new).replace("Board 7", "Board 8")
    boards, (corrupt,) = read_boards("\n".join([LIN, broken, LIN]))
    assert [calls(board) for board in boards] == ["1C P 1N"] * 2
    assert corrupt.number == 8
    assert cause in corrupt.cause


def test_a_forum_diagram_reads_doubles_and_old_escapes():
    board = only("[hv=d=w&v=-&s=S6HKQT32DT63CKQ94&sn=%u017Bak%F3w&a=2DDR]133|100[/hv]")
    assert (calls(board), hands(board), board.players) == ("2D X XX", {SOUTH: S}, {SOUTH: "Żaków"})


def test_a_link_to_a_record_elsewhere_is_not_followed():
    (corrupt,) = read_boards(VIEWER + "myhand=M-1-2").corrupt
    assert "never fetched" in corrupt.cause


def test_other_text_is_refused():
    with pytest.raises(Unreadable, match="No board was found"):
        read_boards("Dear partner")


@pytest.mark.parametrize("nul", ["%00", "%u0000"])
def test_an_escaped_nul_in_a_link_is_dropped(nul):
    board = only(f"{VIEWER}d=s&sn=Sam{nul}&s=sakq2ha4dkj52ca32&a=1c(strong{nul})")
    assert (board.players, board.alerts) == ({SOUTH: "Sam"}, {0: "strong"})


@pytest.mark.parametrize(
    ("sections", "alert"),
    [
        ('{auction}[Note "1:strong"]\n{play}[Note "1:a signal"]', "strong"),
        ('{play}[Note "1:a signal"]\n{auction}[Note "1:strong"]', "strong"),
        ('{auction}{play}[Note "1:strong"]\n[Note "1:a signal"]', "strong"),
        ('{auction}{play}[Note "1:a signal"]', ""),
        ('{auction}[Play "E"]\nCJ C4\n[Note "1:strong"]', "strong"),
        ('[Auction "N"]\n1C =1= Pass\n[Note "1:strong"]\n1NT', "strong"),
        ('{auction}[Note "1:very\n  strong"]', "very strong"),
    ],
)
def test_the_auction_and_the_play_number_their_notes_apart(sections, alert):
    auction, play = '[Auction "N"]\n1C =1= Pass 1NT\n', '[Play "E"]\nCJ =1= C4\n*\n'
    board = only(game(rest=sections.format(auction=auction, play=play)))
    assert (calls(board), board.alerts) == ("1C P 1N", {0: alert})


@pytest.mark.parametrize(
    "text",
    [
        *(game(rest=f'[Auction "N"]\n1C Pass {end}') for end in ("-", "- -", "- -\n*", "- +")),
        f"md|3{MD}|mb|1C|mb|p|mb|-|",
        f"{VIEWER}n={N}&a=1cp-",
    ],
)
def test_dashes_may_end_an_unfinished_auction(text):
    assert calls(only(text)) == "1C P"


def test_a_dash_between_calls_does_not_move_the_later_ones_to_other_seats():
    (corrupt,) = read_boards(game(rest='[Auction "N"]\n1C - 1H Pass')).corrupt
    assert "a dash in place of a call" in corrupt.cause


def test_a_hash_copies_from_the_last_game_that_had_the_tag():
    games = [game(1, '[North "Nan"][Vulnerable "All"]'), game(2), game(3, '[North "#"]')]
    boards = read_boards("\n".join([*games, game(5, '[Vulnerable "#"]')])).boards
    assert [board.players.get(NORTH) for board in boards] == ["Nan", None, "Nan", None]
    assert len(boards[3].vulnerable) == 4


@pytest.mark.parametrize(
    "deal",
    [
        f'[\nDeal\n"N:{N} {E} {S} {W}"\n]',
        f'[Deal "N:{N} {E}\n  {S} {W}"]',
        f'[Deal "N:{N} {E[:7]}\n{E[7:]} {S} {W}"]',
    ],
)
def test_a_pbn_tag_may_be_spread_over_lines(deal):
    assert hands(only(game(deal=deal))) == HANDS


@pytest.mark.parametrize(
    ("query", "dealer", "vulnerable"),
    [
        ("", NORTH, set()),
        ("b=2", NORTH, set()),
        ("d=East&v=ns", EAST, {NORTH, SOUTH}),
        ("d=w&v=EW", WEST, {EAST, WEST}),
        ("v=both", NORTH, set(HANDS)),
        ("v=none", NORTH, set()),
    ],
)
def test_a_link_has_bbos_dealer_and_vulnerability(query, dealer, vulnerable):
    board = only(f"{VIEWER}n={N}&a=1cp1h&{query}")
    assert (board.dealer, board.vulnerable) == (dealer, vulnerable)


@pytest.mark.parametrize(
    ("text", "contract"),
    [
        (f"{VIEWER}n={N}&a=-4se", "4♠ by East"),
        (f"{VIEWER}n={N}&a=-3NN Any better?", "3NT by North"),
        (f"{VIEWER}n={N}&a=-2ddw", "2♦ doubled by West"),
        (game(rest='[Declarer "S"][Contract "1NTXX"]'), "1NT redoubled by South"),
    ],
)
def test_a_bare_contract_is_read_without_inventing_calls(text, contract):
    board = only(text)
    assert (str(board.contract), board.calls) == (contract, ())


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("16+", "16+"),
        ("16++HCP", "16+ HCP"),
        ("5+S,inv+", "5+S,inv+"),
        ("strong+club", "strong club"),
        ("16%2B+or+5+tricks", "16+ or 5 tricks"),
        ("16+ any", "16+ any"),
    ],
)
def test_a_plus_in_an_explanation_is_kept(written, said):
    assert only(f"{VIEWER}n={N}&a=1c({written})p").alerts == {0: said}
    assert only(f"{VIEWER}lin=md|3{MD}|mb|1C|an|{written}|").alerts == {0: said}


@pytest.mark.parametrize(
    "around",
    [
        "{} do you pass?",
        "{} 3NT is better",
        "See {}, then tell me.",
        "(see {})",
        "[the board]({}).",
        '<a href="{}">here</a>',
        "[url={}]here[/url]",
        "<{}>",
        "{}\nThanks",
        "1. {}\n2.",
    ],
)
@pytest.mark.parametrize(
    "query",
    [
        "nn=Nan&n=SAKQ2HA4DKJ52CA32&a=1c(very strong)p1n",
        "nn=Nan&a=1cp1n&n=SAKQ2HA4DKJ52CA32",
        "a=1cp1n&n=SAKQ2HA4DKJ52CA32&nn=Nan",
        f"lin=pn|,,Nan,|md|3{MD}|mb|1C|mb|p|mb|1N",
    ],
)
def test_words_around_a_link_are_no_part_of_it(around, query):
    board = only(around.format(VIEWER + query))
    assert (calls(board), hands(board)[NORTH], board.players) == ("1C P 1N", N, {NORTH: "Nan"})


def test_a_link_may_be_wrapped_anywhere():
    query = "n=SAKQ2HA4DKJ52CA32&d=s&a=pp1c(16%2B)p1n"
    for at in range(1, len(query)):
        board = only(f"{VIEWER}{query[:at]}\n{query[at:]}\nWhat went wrong?")
        assert (calls(board), board.alerts, hands(board)) == ("P P 1C P 1N", {2: "16+"}, {NORTH: N})


@pytest.mark.parametrize("apart", ["\n", "\n\n"])
def test_formats_may_be_mixed_in_any_order(apart):
    link, bare = f"{VIEWER}b=2&n={N}&a=1c", f"bridgebase.com/tools/handviewer.html?b=3&n={N}&a=1d"
    for parts in permutations([game(1, '[Auction "N"]\n1S').strip(), link, bare, LIN]):
        boards, corrupt = read_boards(apart.join(parts))
        found = {board.number: calls(board) for board in boards}
        assert (found, corrupt) == ({1: "1S", 2: "1C", 3: "1D", 7: "1C P 1N"}, []), parts


@pytest.mark.parametrize("aside", ["{{{}}}", "% {}", "; {}", '[Site "{}"]'])
def test_a_link_in_a_pbn_comment_or_tag_is_not_another_board(aside):
    assert only(game(rest=aside.format(f"{VIEWER}lin={LIN}"))).number == 1


@pytest.mark.parametrize("record", ['[Deal "x"]\n\n', "md|x|", "[hv=n=x]", "[Dealer\n\n"])
def test_too_many_boards_are_refused(record):
    with pytest.raises(Unreadable, match="over 5,000 boards"):
        read_boards(game() + "\n" + record * 5001)


def test_the_limit_is_on_all_the_texts_together_and_can_be_reached():
    assert len(read_boards("md|9|" * 5000).corrupt) == 5000
    with pytest.raises(Unreadable, match="over 5,000 boards"):
        read_boards("md|9|" * 5000, game())


def test_a_link_typed_as_a_hand_or_an_auction_is_read_in_the_same_way():
    text = f"See {VIEWER}n=SAKQ2HA4DKJ52CA32&a=1c(16+ (any))p1n{{slow}} do you agree?"
    assert (str(read_hand(text)), read_auction(text).slug) == (N, "1C-1N")
    with pytest.raises(Unreadable, match="only its contract of 4♠ by East"):
        read_auction("[hv=a=-4se]")
