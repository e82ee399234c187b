from io import BytesIO
from zipfile import ZipFile

import pytest

from conventions.auction import Vulnerability
from conventions.errors import Unreadable
from conventions.formats.imports.choices import Choices, Format, Place
from conventions.formats.imports.result import Trouble
from conventions.formats.notes import read_notes
from conventions.notation import read_auction
from conventions.tables import compile_system
from conventions.tables.fences import fences
from conventions.tables.markdown import markdown


def read(text, answers=None, name="notes.md"):
    auctions = {Place(name, line): typed for line, typed in (answers or {}).items()}
    return read_notes({name: text.encode()}, Choices(Format.MARKDOWN, auctions=auctions))


def system_of(imported):
    system, mistakes = compile_system((note.slug, note.body) for note in imported.notes)
    assert mistakes == []
    return system


def after(imported, calls, vul="none"):
    auction = read_auction(calls, Vulnerability(vul))
    return {option.call.slug: option for option in system_of(imported).options(auction)}


def defined(imported):
    """The meaning of each call of ours that has one."""
    system = system_of(imported)
    return {
        "-".join(filter(None, [visit.auction.slug, option.call.slug])): option.meaning
        for visit in system.walk()
        for option in system.options(visit.auction)
        if option.meaning
    }


def listed(imported):
    return [unread.line for unread in imported.unread]


def text_of(imported):
    return "\n".join(note.body for note in imported.notes)


STAYMAN = {"1N-2C": "Asks", "1N-2C-2D": "No major", "1N-2C-2H": "Hearts", "1N-2D": "Transfer"}
LAYOUTS = {
    "list": "# After 1NT\n\n* 2♣ Asks\n    * 2♦ No major\n    * 2♥ Hearts\n* 2♦ Transfer",
    "emoji": "# After 1NT\n- 2:clubs: Asks\n  - 2♦️ No major\n  - 2❤️ Hearts\n- 2!d Transfer",
    "letters": "Responses to 1nt\n====\n- 2c: Asks\n\t- 2D = No major\n\t- 2h - Hearts\n"
    "- 2d Transfer",
    "styles": "## **1NT** opening\n+ **2♣** Asks\n  + `2♦` No major\n  + *2♥*: Hearts\n"
    '+ <b>2<span style="color:red">&diams;</span></b>&nbsp;Transfer',
    "wrapped": "# After 1NT\n- 2♣ Asks\n  - 2♦ No\n    major\n  - 2♥\n    - Hearts\n- 2♦ Transfer",
    "between": "# 1NT\n- 2♣ Asks\n  - Opener's rebids\n    - 2♦ No major\n    - 2♥ Hearts\n"
    "- 2♦ Transfer",
    "level lead-in": "# 1NT\n- 2♣ Asks\n  - Answers:\n  - 2♦ No major\n  - 2♥ Hearts\n"
    "- 2♦ Transfer",
    "word": "1NT Opening\nResponses\n•\t2♣\tAsks\no\t2♦\tNo major\no\t2♥\tHearts\n•\t2♦\tTransfer",
    "docs": "After 1NT\n●\xa02♣ – Asks\n○ 2♦ – No major\n○ 2♥ – Hearts\n● 2♦ – Transfer",
    "numbers": "After 1NT:\n1. 2♣ Asks\na. 2♦ No major\nb. 2♥ Hearts\n2. 2♦ Transfer",
    "numbered titles": "1. 1NT opening\n2♣: Asks\n2♦: Transfer\n\n1.1 After 1NT-2♣\n"
    "2♦: No major\n2♥: Hearts",
    "tables": "# 1NT Opening\n## Responses\n| Bid | Meaning |\n|--|--|\n| 2♣ | Asks |\n"
    "| 2♦ | Transfer |\n## Response 2♣\n### Opener Rebids\nBid | Meaning\n--|--\n2♦ | No major\n"
    "2♥ | Hearts",
    "admonitions": '# 1NT\n??? note "Responses"\n    ## Responses\n\n    | 2♣ | Asks |\n\n'
    '    ??? note "After 2♣ (Stayman)"\n        - 2♦ No major\n        - 2♥ Hearts\n\n'
    '!!! tip "More"\n    Text.\n\n- 2♦ Transfer',
    "to call": "1NT - ?\n2♣: Asks\n2♦: Transfer\n\n1NT - 2♣ - ?\n2♦: No major\n2♥: Hearts",
    "grid": "**1NT – 2♣** ⇒ Asks\\\n**1NT – 2♦** ⇒ Transfer\n\n| Opener | Responder |\n|-|-|\n"
    "| 1NT | 2♣ |\n| ? | |\n\n**2♦** ⇒ No major\\\n**2♥** ⇒ Hearts\\\n",
    "plain grid": "1NT-2♣ Asks\n1NT-2♦ Transfer\n\nWest North East South\n"
    "1NT  Pass  2♣  Pass\n?\n\n"
    "2♦ No major\n2♥ Hearts",
    "fence": "# 1NT\n```text\n2C  Asks\n    2D  No major\n    2H  Hearts\n2D  Transfer\n```",
    "turns": "# After 1NT\n| Responder | Meaning | Opener | Meaning |\n|-|-|-|-|\n"
    "| 2C | Asks | 2D | No major |\n| | | 2H | Hearts |\n| 2D | Transfer | | |",
    "tree": "```\n1NT\n├── 2C Asks\n│   ├── 2D No major\n│   └── 2H Hearts\n└── 2D Transfer\n```",
    "sequences": "- 1NT-2♣ Asks\n  - 2♦ No major\n- 1NT-(P)-2♣-(P)-2♥: Hearts\n"
    "- 1N - 2♦ - Transfer",
    "columns": "Opener\tResponder\tOpener\tMeaning\n1NT\t2♣\t\tAsks\n1NT\t2♣\t2♦\tNo major\n"
    "\t\t2♥\tHearts\n\t2♦\t\tTransfer",
    "stairs": "After 1NT\t\t\n2♣\tAsks\t\n\t2♦\tNo major\n\t2♥\tHearts\n2♦\tTransfer\t",
    "commas": 'Auction,Call,Meaning\n1NT,2C,Asks\n1NT-2C,2D,"No major"\n1NT-2C,2H,Hearts\n'
    "1NT,2D,Transfer",
    "semicolons": "1NT;2C;;Asks\n;;2D;No major\n;;2H;Hearts\n;2D;;Transfer",
    "cell a line": "Responses to 1NT\n2♣\nAsks\n2♦\nTransfer\n\nAfter 1NT-2♣\n2♦\nNo major\n"
    "2♥\nHearts",
    "lead-ins": "# 1NT opening\nWe respond:\n\n- 2♣ Asks\n- 2♦ Transfer\n\nAfter 2♣:\n\n"
    "- 2♦ No major\n- 2♥ Hearts",
    "short lines": "Responses to 1NT\n2♣ Asks\n2♦ Transfer\n\nOpener's rebids after 2♣\n"
    "2♦ No major\n2♥ Hearts",
    "html": "<h2>After 1NT</h2>\n<table>\n<tr><th>Call</th><th>Meaning</th></tr>\n"
    "<tr>\n<td>2♣</td>\n<td>Asks</td>\n</tr>\n<tr><td>2♦</td><td>Transfer</td></tr>\n</table>\n"
    "<details><summary>After 2♣</summary>\n\n> - 2♦ No major\n> - 2♥ Hearts\n</details>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_calls(layout):
    imported = read(LAYOUTS[layout])
    assert defined(imported) == STAYMAN
    assert (imported.unread, imported.questions) == ([], [])


@pytest.mark.parametrize(
    ("heading", "auctions"),
    [
        ("Openings", [""]),
        ("Opening bids", [""]),
        ("Responses to 1♥", ["1H"]),
        ("The 1 Heart opening (revised)", ["1H"]),
        ("Weak 2♦", ["2D"]),
        ("Weak twos (2♥/2♠)", ["2H", "2S"]),
        ("One No Trump\n## Stayman (2♣)", ["1N-2C"]),
        ("Overcalls\n## (1♠)", ["(1S)"]),
        ("After 1♥ or 1♠", ["1H", "1S"]),
        ("After 1M-2♣", ["1H-2C", "1S-2C"]),
        ("1♣ → 1♦", ["1C-1D"]),
        ("The 2♣ response to 1♥", ["1H-2C"]),
        ("After 1NT-2♦ or 2♥", ["1N-2D", "1N-2H"]),
        ("After 2NT, 1♣-1♦-2NT, or 2♣-2♦-2NT", ["2N", "1C-1D-2N", "2C-2D-2N"]),
        ("Over 1♣-(X)", ["1C-(X)"]),
        ("Runouts after 1NT-X", ["1N-(X)"]),
        ("After 1♣ P 1♥ X", ["1C-1H-(X)"]),
        ("Defence against 1NT", ["(1N)"]),
        ("When they open 2♦", ["(2D)"]),
        ("After (1♣) X (P)", ["(1C)-X"]),
        ("1♦ without interference", ["1D"]),
        ("1NT Opening\n## Against 2♦", ["1N-(2D)"]),
        ("1NT Opening\n## 2♣ Stayman\n### After 2♦", ["1N-2C-2D"]),
        ("1NT Opening\n## After 2♣\n### 2♣-2♦", ["1N-2C-2D"]),
        ("Defence\n## Over 1NT", ["(1N)"]),
        ("Constructive and competitive bidding\n## 1♦ opening", ["1D"]),
    ],
)
def test_a_heading_gives_the_auction(heading, auctions):
    expected = {f"{auction}-3N".lstrip("-"): "To play" for auction in auctions}
    assert defined(read(f"# {heading}\n- 3NT To play")) == expected


@pytest.mark.parametrize(
    "above",
    [
        "",
        "# Slam bidding",
        "# Over 1NT",
        "# Jacoby 2NT",
        "# 1NT overcall",
        "# 1♥-1♠ in competition",
        "# After 1M-(?)",
        "# As after 1NT",
        "# After 1NT, if partner is weak",
        "# After 2♥ in 1♥ auctions",
        "# 1NT opening\n## In competition",
        "# 1NT opening\n## Stayman",
        "# 1NT opening\n## Opener's rebids",
        "# 1NT opening\nWhen they interfere, we play the following.\n",
        "# Stayman\n## After 2♦",
        "# Overcalls\n## Responses to 1NT",
        "# Old system\n## 1NT opening",
        "# Balancing against 1NT",
        "# 1♣-(X)\n## If they bid 1♠",
        "# Competitive bidding\n## Interference over 1NT",
        "# 1NT\nOur 2♣ is Stayman. The answers are:\n",
        "# After 4♠",
        "# Openings\n## Responses",
        "# 1NT opening when they are vulnerable",
        "# 1NT (vul against not)",
        "# Weak two openings\n## Responses",
    ],
)
def test_a_table_whose_auction_is_not_clear_is_asked_about(above):
    text = f"{above}\n- 3♥ Forcing\n- 3NT To play"
    line = text.count("\n")
    imported = read(text)
    assert defined(imported) == {}
    assert listed(imported) == [line, line + 1]
    assert [(q.place.line, q.rows) for q in imported.questions] == [
        (line, ["3♥ Forcing", "3NT To play"])
    ]
    assert "3♥ Forcing" in text_of(imported)
    answered = read(text, {line: "1d 1s"})
    assert defined(answered) == {"1D-1S-3H": "Forcing", "1D-1S-3N": "To play"}
    assert (answered.unread, answered.questions[0].is_answered) == ([], True)


@pytest.mark.parametrize(
    ("typed", "calls"),
    [
        ("", ["2S"]),
        ("Openings", ["2S"]),
        ("1nt 2h", ["1N-2H-2S"]),
        ("1NT 2H Dbl", ["1N-(2H)-X-2S"]),
        ("1♥/1♠", ["1H-2S", "1S-2S"]),
        ("1m-(X)", ["1C-(X)-2S", "1D-(X)-2S"]),
        ("1N or 1C-1D-1N", ["1N-2S", "1C-1D-1N-2S"]),
    ],
)
def test_an_answer_may_be_typed_in_many_ways(typed, calls):
    assert defined(read("2♠: Weak", {1: typed})) == dict.fromkeys(calls, "Weak")


@pytest.mark.parametrize("typed", ["banana", "3NT", "1S-1C-1C", "1N P P P", "1M-banana"])
def test_an_answer_that_cannot_be_used_is_asked_again(typed):
    imported = read("2♠: Weak", {1: typed})
    (question,) = imported.questions
    assert question.objection
    assert not question.is_answered
    assert defined(imported) == {}


def test_one_answer_settles_the_tables_below_it():
    text = "# Checkback\n- 2♣ Asks\n## After 2♣\n- 2♦ Minimum\n### After 2♦\n- 2NT Invites"
    assert [question.place.line for question in read(text).questions] == [2]
    assert listed(read(text)) == [2, 4, 6]
    assert defined(read(text, {2: "1C-1H-1N"})) == {
        "1C-1H-1N-2C": "Asks",
        "1C-1H-1N-2C-2D": "Minimum",
        "1C-1H-1N-2C-2D-2N": "Invites",
    }


def test_a_question_offers_the_likely_auctions():
    imported = read("# 1NT\n- 2♣ Stayman\n## Stayman\n- 2♥ Four\n## Doubles\n- XX Rescue")
    assert [question.offers for question in imported.questions] == [["1NT-2♣", "1NT"], ["1NT-(X)"]]


def test_a_short_line_is_not_taken_for_an_opening_if_the_table_above_has_its_call():
    imported = read("Responses to 1NT\n2♣: Stayman\n\nResponses to 2♣\n2♦: None")
    assert defined(imported) == {"1N-2C": "Stayman"}
    assert imported.questions[0].offers == ["1NT-2♣", "2♣"]
    alike = read("Responses to 1♣\n1♦: Natural\n\nResponses to 1♦\n1♥: Four")
    assert defined(alike) == {"1C-1D": "Natural", "1D-1H": "Four"}


def test_rows_that_may_answer_the_row_above_are_asked_about():
    imported = read("# 1NT\n2♣: Stayman, and then:\n2♦: None\n2♥: Four")
    assert list(defined(imported)) == ["1N-2C"]
    assert imported.questions[0].offers == ["1NT-2♣", "1NT"]


@pytest.mark.parametrize(
    "between", ["\nAnswers\n", "\n## Continuations\n", "\n2♣ asks, and so partner has to tell.\n\n"]
)
def test_a_second_table_that_may_answer_the_first_is_asked_about(between):
    imported = read(f"# 1NT\n- 2♣: Stayman\n{between}- 2♦: None\n- 2♥: Four")
    assert list(defined(imported)) == ["1N-2C"]
    assert imported.questions[0].offers[0] == "1NT-2♣"


def test_a_table_that_has_lost_its_indents_is_listed():
    imported = read("# 1NT\n2♣: Asks\n2♦: None\n2♥: Four\n2♦: Transfer\n2♥: Transfer")
    assert list(defined(imported)) == ["1N-2C"]
    assert listed(imported) == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("rows", "calls"),
    [
        ("- 2♥ - Weak\n- 3♥ - 4♥ invites", {"1H-2H": "Weak", "1H-3H": "4♥ invites"}),
        ("1♥ - 2♥ weak\n1♥ - 4♣ short", {"1H-2H": "weak", "1H-4C": "short"}),
        ("- 2♥ is weak\n- 3♥ is an invitation", {"1H-2H": "weak", "1H-3H": "an invitation"}),
        ("- Jacoby (2NT): Fit", {"1H-2N": "Jacoby: Fit"}),
        ("- 2NT Asks\n  - Step 2: Good", {"1H-2N": "Asks", "1H-2N-3D": "Good"}),
        ("1♥-(2♥): 2♠ = Raise", {"1H-(2H)-2S": "Raise"}),
        ("Responder\tOpener\n2NT\t3♣ = Short", {"1H-2N-3C": "Short"}),
        ("2♥\tWeak\n\tor tactical", {"1H-2H": "Weak or tactical"}),
    ],
)
def test_a_doubtful_row_is_read_as_those_around_it_are(rows, calls):
    assert defined(read(f"# After 1♥\n{rows}")) == calls


@pytest.mark.parametrize(
    "heading",
    ["By a passed hand", "In 3rd/4th seat", "After P-1♠", "After a third or fourth seat 1♠"],
)
def test_a_passed_hand_becomes_a_seat(heading):
    imported = read(f"# 1♠\n- 2♣ Clubs\n## {heading}\n- 2♣ Drury")
    assert after(imported, "1S")["2C"].meaning == "Clubs"
    assert after(imported, "P-1S")["2C"].meaning == "Drury"
    assert imported.unread == []


@pytest.mark.parametrize(
    ("heading", "row", "calls"),
    [
        ("1♥/1♠", "2♥/2♠", "1H-2H 1S-2S"),
        ("1♥/♠", "2M", "1H-2H 1S-2S"),
        ("1M", "3♥/3♠", "1H-3H 1S-3S"),
        ("1M", "2♠/3♥", "1H-2S 1S-3H"),
        ("1M", "3OM", "1H-3S 1S-3H"),
        ("1♥ or 1♠", "4♥/4♠", "1H-4H 1S-4S"),
        ("1M", "3♣/3♦", "1H-3C 1H-3D 1S-3C 1S-3D"),
        ("1m", "1♥/1♠", "1C-1H 1C-1S 1D-1H 1D-1S"),
        ("1♠", "3M", "1S-3S"),
        ("1NT-2♦/2♥", "2♥/2♠", "1N-2D-2H 1N-2H-2S"),
        ("1NT-2♦/2♥", "3♣/3♦", "1N-2D-3C 1N-2D-3D 1N-2H-3C 1N-2H-3D"),
        ("1NT-4♣/4♦ (Texas)", "4♥/4♠", "1N-4C-4H 1N-4D-4S"),
        ("1NT-2♦/2♥ (transfer)", "3M", "1N-2D-3H 1N-2H-3S"),
        ("1♥/1♠-2♣/2♦", "2♥/2♠", "1H-2C-2H 1H-2D-2H 1S-2C-2S 1S-2D-2S"),
        ("1M", "3♠/4♣/4♥", "1H-3S 1H-4C 1S-4C 1S-4H"),
        ("1♥", "2X", "1H-2C 1H-2D 1H-2S"),
        ("(1♥/1♠)", "2♥/2♠", "(1H)-2H (1S)-2S"),
    ],
)
def test_alternatives_run_in_parallel(heading, row, calls):
    imported = read(f"# After {heading}\n- {row}: Yes")
    assert defined(imported) == dict.fromkeys(calls.split(), "Yes")


def test_a_letter_in_a_meaning_is_the_suit_of_its_auction():
    assert defined(read("# After 1♦-1M\n- 2M 4+M, no 4OM")) == {
        "1D-1H-2H": "4+♥, no 4♠",
        "1D-1S-2S": "4+♠, no 4♥",
    }


def test_marks_become_alerts():
    imported = read("# 1NT\n- 2♣! a\n- 2♦\\* b\n- 2♥* c 4*3\n- **2♠*** d\n- *2NT* e\n- 3♣ (!) f")
    alerts = [call for call, option in after(imported, "1N").items() if option.alert]
    assert alerts == ["2C", "2D", "2H", "2S", "3C"]


@pytest.mark.parametrize(
    "text",
    [
        "2♦ is forcing here.",
        "- 2♦ and 2♥ are transfers",
        "- 17-19 1♣-1♦-1NT",
        "We open light, and so all of our invitations go by way of\n2♦ or a higher call.",
        "- ~~2♦ Transfer~~",
        "<!--\n- 2♦ Transfer\n-->",
        "- [2♦ Transfers](#transfers)",
        "- 2♦ - 5♥ transfer",
        "| Range | Call |\n|-|-|\n| 20-21 | 2NT |",
        "| Call | Meaning | Call | Meaning |\n|-|-|-|-|\n| 2♦ | Hearts | 3♦ | Weak |",
    ],
)
def test_what_only_looks_like_a_row_defines_nothing(text):
    assert defined(read(f"# 1NT\n- 2♣ Asks\n\nSome text.\n\n# 1♠\n{text}")) == {"1N-2C": "Asks"}


def test_a_wrapped_paragraph_stays_whole():
    imported = read(f"# 1NT\n- 2♣ Asks\n\nDouble shows {'values, ' * 9}so that\n2♦ would be weak.")
    assert "so that 2♦ would be weak." in text_of(imported)


def test_a_length_is_not_a_call():
    imported = read("# 1NT\n- 2♦ - 5♥, any strength\n- 2♥ 5♠\n- 2♠ Both\n  - 5♣, 5+♦")
    assert defined(imported) == {"1N-2D": "5♥, any strength", "1N-2H": "5♠", "1N-2S": "Both"}


def test_a_call_defined_twice_keeps_its_first_meaning():
    imported = read("# 1NT\n- 2♣ Asks\n# After 1NT\n- 2♣ Clubs\n  - 2♦ None")
    assert defined(imported) == {"1N-2C": "Asks", "1N-2C-2D": "None"}
    assert [(u.line, u.trouble) for u in imported.unread] == [(4, Trouble.CLASH)]
    assert "Clubs" in text_of(imported)


def test_an_illegal_row_is_listed_with_those_below_it():
    imported = read("# 1NT\n- 2♣ Asks\n- 1♦ Slip\n  - 2♥ Lost\n- 2♠ Minors\n- Others: natural")
    assert list(defined(imported)) == ["1N-2C", "1N-2S"]
    assert listed(imported) == [3, 4, 6]


def test_a_heading_or_its_description_defines_a_call_that_has_no_row():
    imported = read(
        "# 1♥ Opening\n**Meaning**: Five hearts\n## 2♣: Game force\n- 2♦ Waits\n"
        "## 2♥: Raise\n# After 1♥\n- 2♥ 6-9"
    )
    assert defined(imported) == {
        "1H": "Five hearts",
        "1H-2C": "Game force",
        "1H-2C-2D": "Waits",
        "1H-2H": "6-9",
    }
    assert imported.unread == []


def test_columns_of_figures_keep_their_names():
    imported = read(
        "| Opening | HCP | Cards | Alert | Notes |\n|-|-|-|-|-|\n| 2♦ | 6-9 | 6 | yes | Multi |"
    )
    assert defined(imported) == {"2D": "6-9 HCP; Cards: 6; Multi"}
    assert after(imported, "")["2D"].alert


def test_a_sheet_may_have_its_meanings_first():
    imported = read("Meaning;Opening;Response\n<b>16+</b>;1C;\n0-7;;1D", name="ours.csv")
    assert defined(imported) == {"1C": "16+", "1C-1D": "0-7"}


def test_too_many_lines_are_refused():
    with pytest.raises(Unreadable, match="more than 50,000 lines"):
        read("- 1♣ Strong\n" * 50_001)


def test_text_stays_text():
    imported = read(
        "# Openings\n<script>x</script> [a](javascript:x) ![b](http://c/d.png).\n\n"
        "- 1♣ Strong {hcp 16+} @relay\n  - #USE gerber\n\n```relay\n#QUESTION a\n```\n"
    )
    option = after(imported, "")["1C"]
    assert (option.meaning, option.readings[0].shows) == ("Strong {hcp 16+} @relay", None)
    assert after(imported, "1C") == {}
    assert {fence.kind for fence in fences(text_of(imported))} == {"bids", ""}
    page = markdown().render(text_of(imported))
    assert "&lt;script&gt;" in page
    assert "<a" not in page


def test_headings_become_notes_and_links_follow_them():
    imported = read(
        "---\ntitle: Ours\ndescription: Strong !c\n---\nSee [this](#after-1clubs), [it][r].\n\n"
        "# Openings\n**Light** ones.\n## After 1:clubs:\n- 1♦ Weak\n### Aside\nMore\n\n"
        "[r]: https://example.com/x"
    )
    assert (imported.title, imported.description) == ("Ours", "Strong ♣")
    assert [note[:3] for note in imported.notes] == [
        ("introduction", "Introduction", ""),
        ("openings", "Openings", "Openings"),
        ("after-1c", "After 1♣", "Openings"),
    ]
    assert "See [this](../after-1c/), [it](https://example.com/x)." in imported.notes[0].body
    assert imported.notes[1].body == "**Light** ones.\n"
    assert "## Aside\n\nMore" in imported.notes[2].body


def test_each_file_of_a_zip_gives_notes():
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("ours/README.md", "# Our Acol\nSee [notrump](bids/nt.md).")
        archive.writestr("ours/bids/nt.md", "# 1NT\n- 2♣ Asks")
        archive.writestr("ours/defence/nt.md", "# 1NT\n- 2♣ Majors")
        archive.writestr("ours/card.png", b"\x89PNG\0")
    imported = read_notes({"ours.zip": packed.getvalue()})
    assert imported.title == "Our Acol"
    assert defined(imported) == {"1N-2C": "Asks"}
    assert "[notrump](../1nt/)" in imported.notes[0].body
    assert [(u.file, u.line) for u in imported.unread] == [
        ("ours/defence/nt.md", 2),
        ("ours/card.png", 0),
    ]


@pytest.mark.parametrize("text", ["", "# Shopping\n- Eggs"])
def test_text_with_no_rows_is_refused(text):
    with pytest.raises(Unreadable, match="No bid tables found"):
        read(text)
