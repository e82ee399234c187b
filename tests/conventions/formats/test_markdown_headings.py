"""Headings that tell an auction in words, or leave the rows to show it."""

import pytest

from conventions.formats.imports.result import Trouble
from tests.conventions.formats.test_markdown_import import after, defined, listed, read

NOTRUMP = "# 1NT\n- 2♣ Stayman\n- 2♦ Transfer to ♥\n- 2♥ Transfer to ♠\n"


def auctions_of(above):
    """Those that a row below this text is placed after."""
    calls = defined(read(f"{above}\n- 3NT: Here"))
    return [auction.removesuffix("-3N") for auction, meaning in calls.items() if meaning == "Here"]


@pytest.mark.parametrize(
    ("above", "auctions"),
    [
        ("# We open 1♣, and they overcall 1♥", "1C-(1H)"),
        ("# 1♦\n## Partner opens 1♥ and RHO doubles", "1H-(X)"),
        ("# They open 1♠ and partner doubles", "(1S)-X"),
        ("# When they overcall our 1NT with 2♦ or 2♠", "1N-(2D) 1N-(2S)"),
        ("# After 1NT is doubled", "1N-(X)"),
        ("# Their 1NT doubled", "(1N)-X"),
        ("# 1♦ opening, 1♠ response", "1D-1S"),
        ("# When partner opens a minor", "1C 1D"),
        ("# 4. One spade\n## 4.1 Responses", "1S"),
        ("# Major suit openings\nPartner then bids:\n", "1H 1S"),
        ("# Against a weak two in a major", "(2H) (2S)"),
        ("# Defence to a strong club", "(1C)"),
        ("# If the opponents open\n## Over 2♠", "(2S)"),
        ("# Competition\n## 1♠ (2♠ = Michaels)", "1S-(2S)"),
        ("# 1♥-1♠\n## If they double", "1H-1S-(X)"),
        ("# 1NT opening\n- Over a double:", "1N-(X)"),
        ("# 1♦\n## In competition\n### 1♠ overcall", "1D-(1S)"),
        ("# Interference over 1NT\n## Against 2♦", "1N-(2D)"),
        ("# Against 1♥\n## After a 1♠ overcall", "(1H)-1S"),
        (f"{NOTRUMP}\nIf they double 2♣:", "1N-2C-(X)"),
        (f"{NOTRUMP}## Replies to Stayman", "1N-2C"),
        (f"{NOTRUMP}## After a transfer to spades", "1N-2H"),
        ("# 1♠\n## Jacoby 2NT", "1S-2N"),
        ("# Openings\n- 2♦ Multi\n- 2♥ Weak\n- 2♠ Weak\n# Responses to weak twos", "2H 2S"),
        ("# Gambling\n- 3NT: A solid minor\n# Multi\n- 2♦: 5-9\n## Responses", "2D"),
        ("# If opener shows spades (1NT-2♣-2♠)", "1N-2C-2S"),
        ("# What we play when sober\n## 1♥ opening", "1H"),
        ("# Bidding and defence\n## 1NT", "1N"),
        ("# Ours (weak 1NT)\n## Opening bids\n- 1♣: Natural\n## 2♣", "2C"),
        ("# Jacoby 2NT (1M-2NT)", "1H-2N 1S-2N"),
        ("# When they open 1NT, we bid", "(1N)"),
        ("# Multi 2♦\n## If they open a Multi", "(2D)"),
        ("# Weak 2♥\n## When the opponents open\n### After (2♠)", "(2S)"),
        ("# Transfer responses to 1♦", "1D"),
        ("# Checkback and more after 1♣\n1♣ - ?", "1C"),
        ("Slams\n4NT: Aces\n\n1NT - ?", "1N"),
    ],
)
def test_words_give_the_auction(above, auctions):
    assert auctions_of(above) == auctions.split()


@pytest.mark.parametrize(
    "above",
    [
        "# If they double",
        "# Partner opens 1♥ and LHO doubles",
        "# 1NT\n## If they double a transfer",
        "# 1NT\n## Stayman: if they double",
        "# 1NT\n## If they double or overcall",
        "# 1NT\n## If they double (in the balancing seat)",
        "# 1NT overcall\n## If 1NT is doubled",
        "# 1♣\n## Opener rebids 1NT",
        "# 2♣\n## With a balanced hand",
        "# Precision 1♣ system\n## 1♦",
        "# Competitive bidding and defence\n## 1NT",
        "# Weak 2s\n## Responses",
        "# Weak 2♥\n## Slams\n### After (3♣)",
        "# Rebids\n## After 1NT",
        "# Key card responses to 1♠",
        "# Transfer responses to 2♦",
        f"{NOTRUMP}## After a transfer",
        "After 1NT-2♣\n2♦: None\n\nIf they double:",
    ],
)
def test_words_that_leave_out_a_call_give_none(above):
    assert auctions_of(above) == []


@pytest.mark.parametrize(
    ("text", "calls", "taken"),
    [
        ("# 1♠\n## Raises\n- 2♠: 6-9", "1S-2S", "1♠"),
        ("# 1NT\n## Stayman\n- 2♦: None", "1N-2C-2D", "1NT-2♣"),
        ("# Over 1NT\n- 2♣: Stayman", "1N-2C", "1NT"),
        ("# Over 1NT\n- X: Penalty", "(1N)-X", "(1NT)"),
        ("Dear Ann\n\n1NT: 12-14\n2NT: 20-22", "1N 2N", "openings"),
    ],
)
def test_rows_bear_out_a_reading_that_the_pair_can_change(text, calls, taken):
    imported = read(text)
    (question,) = imported.questions
    assert list(defined(imported)) == calls.split()
    assert (question.taken, question.is_answered) == (taken, False)
    assert [each.trouble for each in imported.unread] == [Trouble.DOUBT]
    answered = read(text, {question.place.line: "1C (1D)"})
    assert all(call.startswith("1C-(1D)-") for call in defined(answered))
    assert (answered.unread, answered.questions[0].taken) == ([], "")


@pytest.mark.parametrize(
    "text",
    [
        "# 1NT\n## Stayman\n- 2♣: Asks\n- 2♦: None",
        "# 1NT\n## Transfers\n- 2♥: Completes",
        "# Lebensohl\n## Over 2♥\n- X: Takeout",
        "# Over 1♠\n- X: Negative",
        "# Game tries\n## Over 2♥\n- 3♥: Invitational",
        "# Weak twos\n- 2♠: Natural\n- 2NT: Asks",
        "# 2♦ opening\n- 2♦: Six\n- 2♥: The same",
    ],
)
def test_rows_that_do_not_bear_it_out_are_asked_about(text):
    imported = read(text)
    assert (defined(imported), len(imported.questions)) == ({}, 1)


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("# 2NT\n- 2NT: 20-21\n- 3♣: Stayman", "2N 2N-3C"),
        ("# 1♥/1♠\n- 1♠: Four\n- 1NT: Forcing", "1H-1S 1H-1N 1S-1N"),
        ("# 1NT\n## Gerber\n- 4♣: Aces?\n  - 4♦: None", "1N-4C 1N-4C-4D"),
        ("# Flannery\nOpener\tResponder\tMeaning\n2♦\t\t4-5\n\t2NT\tAsks", "2D 2D-2N"),
        ("# 1♦-1♥\n|Opener|Responder|\n|-|-|\n|1NT flat|2♣ asks|", "1D-1H-1N 1D-1H-1N-2C"),
        ("# After 1M\n- 3 of the major: Limit", "1H-3H 1S-3S"),
        ("(1nt) - ?\nx penalty\n2c majors", "(1N)-X (1N)-2C"),
        ("# 1♦\n- 2m: Natural", "1D-2C 1D-2D"),
        ("1♣-1♥\n1♠: Four\n\nmajors:\n1♠-2♣: Strong", "1C-1H-1S 1S-2C"),
        ("1♣-1♥\n1♠: Four\n\n== Majors ==\n1♥-2♣: Strong", "1C-1H-1S 1H-2C"),
        ("1♠ opening in third seat\n2♣: Drury\n\nAfter 1♣-1♥\n1♠: Four", "1C-1H-1S"),
    ],
)
def test_rows_are_placed_as_a_player_reads_them(text, calls):
    assert set(defined(read(text))) == set(calls.split())


TWOS = "Openings\n2♣: Big\n2♦: Flannery\n2♥: Weak\n\nAfter 1NT\n2♣: Stayman\n2♦: ♥\n2♥: ♠\n"


@pytest.mark.parametrize(
    ("below", "taken"),
    [
        ("# Our twos\n## Over 2♥\n- 2NT: Asks", "2♥"),
        ("\nFlannery (after 2♦)\n2NT: Asks", "2♦"),
        ("# When they pre-empt\n## Over 3♦\n- X: Takeout", "(3♦)"),
        ("# Our twos\n## Over 2♠\n- 2NT: Natural", ""),
        ("# Our twos\n## Over 2♥\n- 3♥: Asks for a stop", ""),
        ("# Our twos\n## 2♣ opening\n- 2♥: Bust\n## Over 2♥\n- 3♣: Asks", ""),
        ("\n2♣ - ?\n2♦: Waiting", "2♣"),
        ("\n2♣ - ?\n2♦: Negative", ""),
        ("\nAfter 1♠\n2♣: Game force\n\n2♣ - ?\n2♦: Waiting", ""),
        ("# 1♣\n- 2♦: Weak\n## Flannery (after 2♦)\n- 2NT: Asks", ""),
        ("# Flannery\n## Over 2♦\n- 2NT: Asks", "2♦"),
        ("\n2♥ - ?\n2NT: Ogust", "2♥"),
        ("\nAfter 1♣\n2♥: Weak\n\n2♥ - ?\n2NT: Ogust", ""),
        ("# Gadgets\n## Over 2♥\n- 2NT: Asks", ""),
        ("\nFlannery (after 2♥)\n2NT: Asks", ""),
    ],
)
def test_the_rest_of_the_file_may_show_that_a_call_is_the_opening(below, taken):
    imported = read(TWOS + below)
    assert [question.taken for question in imported.questions] == [taken]


@pytest.mark.parametrize(
    ("row", "calls"),
    [
        ("2♠! 5♠ 6♣, rare", {"1D-2S": "5♠ 6♣, rare"}),
        ("2NT 5♥ 5♠ weak", {"1D-2N": "5♥ 5♠ weak"}),
        ("1♦ 4♣ 4♥: Control", {"1D-4C-4H": "Control"}),
    ],
)
def test_two_lengths_may_start_a_meaning(row, calls):
    assert defined(read(f"# 1♦\n- {row}")) == calls


def test_an_html_row_keeps_its_words_apart_and_takes_no_stray_line():
    imported = read("# 1NT\n<tr>\n<td>2♣</td>\n<td>Asks for\na major</td>\n2♥: Spades\n</tr>")
    assert defined(imported) == {"1N-2C": "Asks for a major", "1N-2H": "Spades"}


RANGES = "# After 12-14 1NT\n- 2♦ Asks\n# After 15-17 1NT or 1♣-1♦-1NT\n- 2♦ Transfer\n- 2♠ Clubs"


def test_the_first_of_two_rival_tables_stands_alone():
    imported = read(RANGES)
    assert defined(imported) == {"1N-2D": "Asks", "1C-1D-1N-2D": "Transfer", "1C-1D-1N-2S": "Clubs"}
    assert [(q.place.line, q.taken) for q in imported.questions] == [(2, "1NT"), (4, "")]
    assert listed(imported) == [2, 4]


def test_rival_tables_are_parted_by_an_answer_and_never_merged():
    answered = read(RANGES, {2: "1NT not vulnerable", 4: "1NT or 1C-1D-1NT"})
    assert after(answered, "1N")["2D"].meaning == "Asks"
    assert after(answered, "1N", "we")["2D"].meaning == "Transfer"
    assert answered.unread == []
    merged = read(RANGES, {4: "1NT"})
    assert "seats or vulnerability" in merged.questions[1].objection
    assert "2S" not in after(merged, "1N")


def test_a_later_defence_to_the_same_opening_stays_as_text():
    imported = read("# Against 1NT\n## Against strong\n- X: A suit\n## Vs weak\n- 2♣: Majors")
    assert defined(imported) == {"(1N)-X": "A suit"}
    assert [(q.taken, q.offers) for q in imported.questions] == [
        ("(1NT)", ["(1NT)"]),
        ("", ["(1NT)"]),
    ]


def test_a_row_in_words_takes_the_calls_that_are_left():
    imported = read("# 1♥\n- 1♠: Four\n- New suit: Forcing\n- Raise: 6-9\n# After 1♥\n- 2♣: Relay")
    assert defined(imported) == {
        "1H-1S": "Four",
        "1H-2C": "Relay",
        "1H-2D": "Forcing",
        "1H-2H": "6-9",
    }
    assert listed(imported) == [3, 4]


def test_a_list_that_has_run_into_a_paragraph_is_read():
    imported = read(
        "1NT-(2♠)-? * 2NT Relay * 3♣ Forced * Pass Clubs * 3♦ Weak * 3♣ Strong * 3♦ Strong too"
    )
    assert defined(imported) == {
        "1N-(2S)-2N": "Relay",
        "1N-(2S)-2N-3C": "Forced",
        "1N-(2S)-2N-3C-P": "Clubs",
        "1N-(2S)-2N-3C-3D": "Weak",
        "1N-(2S)-3C": "Strong",
        "1N-(2S)-3D": "Strong too",
    }


@pytest.mark.parametrize(
    "row", ["- A raise is weak", "\nAnd also 1♠-3♣: Bergen.", "\n|a|b|\n|-|-|\n|2♦ if weak|x|"]
)
def test_what_is_like_a_row_and_defines_nothing_is_listed(row):
    text = f"# 1♠\n- 2♣: Strong\n{row}"
    assert listed(read(text)) == [text.count("\n") + 1]
