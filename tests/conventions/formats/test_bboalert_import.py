"""Reading BBOalert's records. What each should mean is worked out from the extension's rules."""

import random
import re

import pytest

from conventions.auction import Vulnerability
from conventions.call import CALLS
from conventions.errors import Unreadable
from conventions.formats.bboalert import aliases, auctions, layout
from conventions.formats.bboalert.automaton import Automaton
from conventions.formats.bboalert.codes import CODES
from conventions.formats.bboalert.export import write_bboalert
from conventions.formats.imports.choices import Choices, Format
from conventions.formats.imports.result import Switch, Trouble
from conventions.formats.notes import read_notes
from conventions.notation import read_auction
from conventions.tables import compile_system


class Read:
    def __init__(self, text, options=None, header="BBOalert\n"):
        choices = Choices(format=Format.BBOALERT, options=options or {})
        self.imported = read_notes({"ours.txt": (header + text).encode()}, choices)
        self.notes = {note.title: note.body for note in self.imported.notes}
        self.text = "\n".join(self.notes.values())
        bodies = [(note.slug, note.body) for note in self.imported.notes]
        self.system, mistakes = compile_system(bodies, limited=True)
        assert not mistakes

    def options(self, auction="", seat=1, vul="none"):
        return self.system.options(read_auction(auction).at_table(seat, Vulnerability(vul)))

    def after(self, auction="", seat=1, vul="none"):
        return {option.call.slug: option.meaning for option in self.options(auction, seat, vul)}

    def listed(self, trouble=Trouble.NOT_UNDERSTOOD):
        """The causes by line, counted from the one after the header."""
        return {unread.line - 1: unread.cause for unread in self.imported.lines_with(trouble)}


def test_records_become_nested_tables():
    read = Read(",1N,15-17\n1N--,2D,hearts\n+,2C,Stayman\n1N--2C--,2D,none\n1N--2CDb,Rd,clubs")
    assert read.notes == {
        "Openings": "```bids\n1N = 15-17\n```\n",
        "After 1NT": "```bids\n1N-\n2C = Stayman\n  2D = none\n  (X)\n    XX = clubs\n"
        "2D = hearts\n```\n",
    }
    assert not read.imported.unread


def test_the_number_of_calls_says_who_opened():
    read = Read("1H,2H,Michaels\n1H--,2H,raise\n1H----,Db,balancing\n1H--2H,--,nothing")
    assert read.after("(1H)") == {"2H": "Michaels"}
    assert read.after("1H") == {"2H": "raise"}
    assert read.after("(1H)-P") == {"X": "balancing"}
    assert read.after("(1H)-P-(2H)") == {"P": "nothing"}


def test_the_header_gives_the_title_and_long_lines_are_joined():
    read = Read(" 1 N\t--, 2C! ,asks \\\n    for majors\n,9C,x", header="## bboalert, Our !S\n")
    assert read.imported.title == "Our ♠"
    assert read.after("1N") == {"2C": "asks for majors"}
    assert list(read.listed()) == [3]


def test_leading_passes_name_the_seat_and_the_last_match_wins_in_each():
    read = Read("--,1S,lost\n,1S,sound\n----,1S,light\n----1S--,2C,Drury\n------,--,no 15")
    assert [read.after(seat=n)["1S"] for n in (1, 2, 3, 4)] == ["sound", "sound", "light", "sound"]
    assert [read.after("1S", seat=n) for n in (1, 3)] == [{}, {"2C": "Drury"}]
    assert ["P" in read.after(seat=n) for n in (3, 4)] == [False, True]
    assert read.listed(Trouble.CLASH) == {
        1: "1♠ means “sound”, from line 3, since the last match stands"
    }
    assert "> --,1S,lost" in read.text


def test_a_later_pattern_beats_a_literal_record_and_an_earlier_one_does_not():
    read = Read("1NDb,2C,first\n1N__,2C,any\n+,2D,any\n1NDb,2D,last")
    assert read.after("1N-(X)") == {"2C": "any", "2D": "last"}
    assert read.after("1N-(2C)") == {"2D": "any"}
    assert list(read.listed(Trouble.CLASH)) == [1]


def test_a_record_that_is_only_repeated_is_no_clash():
    assert not Read(",1N,15-17\n,1N,15-17").imported.unread


def test_lists_continue_the_record_above():
    read = Read(
        ",1N,15-17\n- 2C Stayman\n    * 2D none\n    - Db,-- clubs\n- Db, Rd strong\n"
        "1[HS]--,2N,raise\n  - 3C, minimum\n# Other\n- 4C lost\n    - 4D too\n- be careful"
    )
    assert read.after("1N") == {"2C": "Stayman"}
    assert read.after("1N-2C") == {"2D": "none"}
    assert read.after("1N-2C-(X)") == {"P": "clubs"}
    assert read.after("1N-(X)") == {"XX": "strong"}
    assert read.after("1H-2N") == read.after("1S-2N") == {"3C": "minimum"}
    assert list(read.listed()) == [9, 10]
    assert "- be careful" in read.notes["Other"]


def test_tags_in_an_option_name_give_seats_and_vulnerability():
    read = Read(",2H,usual\nOption,Open @v@3@4\n,2H,sound\nOption,Open @n@V\n,2H,wild\nOption")
    vuls = ("none", "we", "they", "both")
    assert [read.after(vul=v)["2H"] for v in vuls] == ["usual", "usual", "wild", "usual"]
    assert [read.after("", 4, v)["2H"] for v in vuls] == ["usual", "sound", "wild", "sound"]


OPTIONS = """Option,NT strong
,1N,15-17
Option,NT weak,partner
,1N,12-14
Option,Slams @s
Option,Gerber
1N--,4C,aces
Option,NT strong
1N--,2N,9
Option
,2C,strong
"""


def test_the_first_of_neighbouring_options_is_on_and_the_others_stay_as_text():
    read = Read(OPTIONS)
    assert read.imported.switches == [
        Switch("NT strong", "NT strong", True, 2),
        Switch("NT weak", "NT strong", False, 1),
        Switch("Gerber", "Gerber", True, 1),
    ]
    assert read.after() == {"1N": "15-17", "2C": "strong"}
    assert "“NT weak”, which is off:\n\n```bids\n> ,1N,12-14" in read.text


def test_the_pair_picks_the_options():
    read = Read(OPTIONS, {"NT weak": True, "Gerber": False})
    assert read.after() == {"1N": "12-14", "2C": "strong"}
    assert read.after("1N") == {}


def test_aliases_hold_from_their_line_and_in_their_scope():
    read = Read(
        ",1C,GF\nAlias,GF,game force\nAlias,M,[HS],@C\nAlias,ASK,2N&x,@B\nAlias,ASK,2N,@B\n"
        "Alias,=>,&comma;,@G\n1M--,ASK,GF in M; ASK\nAlias,GF,to game\n,2C=>GF"
    )
    assert read.after() == {"1C": "GF", "2C": "to game"}
    assert read.after("1S") == {"2N": "game force in M; ASK"}


def test_an_alias_holds_only_where_its_option_does():
    read = Read(
        "Option,a @v\nAlias,RANGE,15-17\nOption,a @n\nAlias,RANGE,12-14\n"
        "Option,b on\nOption,b off\nAlias,RANGE,10-12\nOption\n,1N,RANGE\n- 2C asks"
    )
    assert [read.after(vul=vul) for vul in ("we", "they")] == [{"1N": "15-17"}, {"1N": "12-14"}]
    assert read.after("1N", vul="we") == read.after("1N") == {"2C": "asks"}


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Multi#weak<br>or strong", "Multi\nweak\nor strong"),
        ("Please read chat#either  way", "either way"),
        ("Please read chat", "Please read chat"),
        ("5+# !h", "5+# ♥"),
        ("#!hs>#!ss", "#♥s>#♠s"),
        ("@T@dmin!H &lt; 4!Ss&#44; K&notQ to 2!N", "min♥ < 4♠s, K&notQ to 2NT"),
        ("{hcp 5} @relay", "{hcp 5} @relay"),
        ("a##USE relay<br>2C = x<br>// y<br>```", "a\n#USE relay\n2C = x\n// y\n```"),
    ],
)
def test_explanations_keep_their_words_and_stay_text(typed, meaning):
    read = Read(f",1C,{typed}\n1C--,1D,next")
    assert read.after() == {"1C": meaning}
    assert not read.system.has_conditions


def test_control_tags_alert_a_call_or_ignore_a_record():
    read = Read(",1C,@Astrong,our favourite\n,1D,natural\n,1D,@Iold")
    found = [(option.meaning, option.alert) for option in read.options()]
    assert found == [("strong", True), ("natural", False)]
    assert list(read.listed()) == [3]
    assert "  > our favourite" in read.text


def test_each_alternative_has_its_explanation():
    read = Read("1N--,(2D|2H|2S),hearts,other,\n+,(4D|4H),Texas")
    assert read.after("1N") == {
        "2D": "hearts",
        "2H": "other",
        "2S": "other",
        "4D": "Texas",
        "4H": "Texas",
    }
    assert "4D/4H = Texas" in read.text


def test_a_wildcard_is_written_as_a_range():
    read = Read("# Notrump\n1N__,3C,clubs\n+,3D,diamonds\n2C__,--,waiting")
    assert read.notes["Notrump"] == (
        "```bids\n1N-(P/any up to 3C)-\n3C = clubs\n3D = diamonds\n\n"
        "2C-(P/any)-\nP = waiting\n```\n"
    )
    assert read.after("1N-(3C)") == {"3D": "diamonds"}
    assert read.after("1N-(3D)") == {}


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("1[HS]--", "1H 1S"),
        ("1*--", "1C 1H 1S 1N"),
        ("(1N|2N)--", "1N 2N"),
        ("1C--|1N--2C--", "1C 1N-2C"),
        ("1[^CN](--|Db)", "1H 1S 1H-(X)"),
        ("(1N--)?2[CN]-{2}", "2N 1N-2C"),
        (r"/^(--)*\dN--$/", "1N 2N"),
    ],
)
def test_patterns_stand_for_their_auctions(pattern, matched):
    read = Read(f"{pattern},4C,here")
    tried = ["1C", "1H", "1S", "1N", "2N", "1N-2C", "1H-(X)", "(1H)"]
    assert [auction for auction in tried if read.after(auction)] == matched.split()
    assert not read.imported.unread


def test_the_automaton_agrees_with_a_backtracking_engine():
    rng = random.Random(1)

    def expression(depth):
        if not depth:
            return rng.choice(["1", "C", "-", ".", "..", "[CD]", "[^1]", "1C", "--"])
        one, other = expression(depth - 1), expression(depth - 1)
        repeat = rng.choice(["?", "+", "*", "{2}", "{0}", "+?"])
        return rng.choice([one + other, f"({one}|{other})", f"(?:{one}){repeat}"])

    calls = [CALLS[0], CALLS[3], CALLS[4]]
    for _ in range(300):
        text = rng.choice(["", "^"]) + expression(3) + rng.choice(["", "$", "$|^1D"])
        is_whole = rng.random() < 0.5
        automaton = Automaton(text, is_whole, lambda steps: None)
        state, auction = automaton.start, ""
        for call in rng.choices(calls, k=4):
            expected = (re.fullmatch if is_whole else re.search)(text, auction)
            assert automaton.accepts(state) == bool(expected), (text, auction)
            state, auction = automaton.moves(state).get(call, 0), auction + CODES[call]


def test_an_unanchored_pattern_is_applied_to_the_auctions_that_the_file_has():
    read = Read("1S--,4N,asks\n1S--4N--,5C,old\n/4N--$/,5C,one\n/4N--5C--$/,5D,queen\n/6N--$/,7N,x")
    assert read.after("1S-4N") == {"5C": "one"}
    assert read.after("1S-4N-5C") == {"5D": "queen"}
    assert read.after("1H-4N") == {}
    assert list(read.listed(Trouble.DOUBT)) == [3, 4]
    assert list(read.listed()) == [5]


def relay(length):
    return "".join(CODES[call] + "(--|Db)" for call in CALLS[3 : 3 + length])


def test_a_record_with_too_many_auctions_is_read_with_the_opponents_passing():
    read = Read(f"{relay(30)},7C,far\n{relay(2)},1H,near")
    assert read.after("-".join(call.slug for call in CALLS[3:33])) == {"7C": "far"}
    assert read.after("1C-(X)-1D-(X)") == {"1H": "near"}
    assert "opponents passing" in read.listed(Trouble.DOUBT).pop(1)


def test_so_are_all_the_patterns_of_a_file_with_too_many(monkeypatch):
    monkeypatch.setattr(auctions, "MOST_FOR_FILE", 10)
    read = Read(f"1CDb1D--,1H,old\n{relay(2)},1H,near\n{relay(4)},1N,far\n2N(--|Db),3C,c")
    assert read.after("2N-(X)") == {"3C": "c"}
    assert read.after("1C-1D") == read.after("1C-(X)-1D") == {"1H": "near"}
    assert read.after("1C-1D-(X)") == {}
    assert read.after("1C-1D-1H-1S") == {"1N": "far"}
    assert "2 records" in read.listed(Trouble.DOUBT)[-1]


@pytest.mark.parametrize(
    "pattern",
    [
        "/^.*6N--$/",
        "/(.*)*(.*)*X/",
        "(.+)+7S7S",
        "((.{99}){99}){99}",
        "(" * 400,
        "_" * 60,
        "(?=1)1N--",
        "[1N--",
    ],
)
def test_a_pattern_that_would_hang_or_cannot_be_read_is_listed(pattern):
    read = Read(f",1N,15-17\n{pattern},2C,never")
    assert list(read.listed()) == [2]


def test_aliases_cannot_multiply_text_or_work(monkeypatch):
    with pytest.raises(Unreadable, match="aliases add more than"):
        Read("Alias,a,aaaaaaaaaa\n" * 9 + ",1C,a")
    monkeypatch.setattr(aliases, "MOST_TRIES", 100)
    with pytest.raises(Unreadable, match="too many aliases"):
        Read("Alias,a,b\n" * 9 + ",1C,a\n" * 9)


def test_a_file_past_a_limit_is_refused():
    with pytest.raises(Unreadable, match="more than 200,000 lines"):
        Read(",1C,a\n" * 200_000)
    with pytest.raises(Unreadable, match="the meanings hold more than"):
        Read("1C__,..," + "a" * 20_000)


def test_scripts_and_imports_are_listed_and_kept_for_editors():
    read = Read(
        "Import,https://example.com/a\nScript,onLoad\nf(1,1C,2)\n,1D,code\nScript\n"
        "Script,N,R = 1\n,1N,%N% points; 5% or 6%\n%N%,2C,x\nShortcut,TH,hearts"
    )
    assert read.after() == {"1N": "%N% points; 5% or 6%"}
    assert list(read.listed()) == [1, 2, 6, 8]
    assert list(read.listed(Trouble.DOUBT)) == [7]
    assert "// f(1,1C,2)" in read.text
    assert "// Shortcut,TH,hearts" in read.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1N--,1C,low", "lower than 1NT"),
        ("1N--,Db,own", "cannot double"),
        ("1N--,2Q,odd", "not a call"),
        ("1N-2C-,2D,dashes", "no legal auction"),
        ("1N--2C,Stayman", "three parts"),
        ("//1N--,2C,off", "is a comment"),
        ("# 1N--,2C,off", "is a comment"),
        ("1N--;2C;Stayman", "with commas"),
        ("--------,1C,late", "end"),
    ],
)
def test_a_faulty_record_is_listed_and_stays_as_text(line, cause):
    read = Read(f",1N,15-17\n{line}")
    assert cause in read.listed()[2]
    assert f"> {line}" in read.text


def test_a_plus_below_a_broken_line_for_another_auction_is_not_guessed():
    read = Read("1N--,2C,Stayman\n2N--,3C\n+,3D,hearts")
    assert read.after("1N") == {"2C": "Stayman"}
    assert list(read.listed()) == [2, 3]


def test_a_comment_among_records_does_not_move_those_below_it():
    read = Read("# 1N--2C, or Stayman\n1N--,2C,a\n//+,2D,b\n+,2H,c\n2N, as we say, is rare\n+,3C,d")
    assert list(read.notes) == ["1N--2C, or Stayman"]
    assert read.after("1N") == {"2C": "a", "2H": "c"}
    assert list(read.listed()) == [3, 5, 6]


def test_a_file_that_a_spreadsheet_saved_gives_the_same_rows():
    read = Read('# Notrump,,\n,1N,"15-17, flat"\n,,\n- 2C asks,,\n"1N--","2D","hearts"\n+,2H,"odd"')
    assert read.notes == {
        "Notrump": '```bids\n1N = 15-17, flat\n  2C = asks\n  2D = hearts\n  2H = "odd"\n```\n'
    }


def test_doubtful_records_are_read_and_listed():
    read = Read("1NT—,2c,Stayman\n1N--2C--,2D,none\n1N--2C--2D,2H,weak")
    assert read.after("1N") == {"2C": "Stayman"}
    assert read.after("(1N)-P-(2C)-P-(2D)") == {"2H": "weak"}
    assert list(read.listed(Trouble.DOUBT)) == [1, 3]


def test_headings_and_comments_become_notes_and_prose():
    read = Read(
        "By us, in May, at home\n# Notrump\n# as agreed\n## Replies\n// Simple <b>\n-----\n"
        '1N--,2C,Stayman\n<div class="break"></div>\n> Rare:\n+,3C,clubs'
    )
    assert [(note.section, note.title) for note in read.imported.notes] == [
        ("", "Introduction"),
        ("Notrump", "Notrump"),
        ("Notrump", "Replies"),
    ]
    assert read.notes["Introduction"] == "By us, in May, at home\n"
    assert read.notes["Replies"] == (
        "Simple \\<b>\n\n```bids\n1N-\n2C = Stayman\n```\n\n"
        "Rare:\n\n```bids\n1N-\n3C = clubs\n```\n"
    )


def test_a_long_note_is_cut_near_the_opening(monkeypatch):
    monkeypatch.setattr(layout, "MOST_ROWS", 6)
    replies = ["1D", "1H", "1S"]
    read = Read("".join(f"1C--,{r},a\n1C--{r}--,2C,b\n+,2D,c\n+,2H,d\n" for r in replies))
    assert list(read.notes) == ["After 1♣", "After 1♣, from 1♣-1♥", "After 1♣, from 1♣-1♠"]


def test_several_files_are_read_in_order_and_others_are_left_out():
    files = {"b.txt": b",1C,new\n+,1D,x", "a.txt": b"BBOalert\n,1C,old", "logo.png": b"\0\1"}
    imported = read_notes(files)
    assert "1C = new" in imported.notes[0].body
    assert [(unread.file, unread.line) for unread in imported.unread] == [
        ("a.txt", 2),
        ("logo.png", 0),
    ]


def test_a_file_with_no_meanings_is_refused():
    with pytest.raises(Unreadable, match=r"No bid tables found.*never run"):
        Read("Script,a,b")


OURS = """```bids
1C = Strong, any shape
2H = Five, with a minor {hcp 6-10, H 5, C 4-5 or D 4-5}
  2N = Asks @relay {hcp 15+}
    #USE relay ask=minor
1S = Five ♠
  (X)
    XX = Ten or more
(1N)
  2C = Majors

#SEAT 34
1S-2C = Drury

#SEAT 0
#VUL Y0
1N = 15-17
#VUL N0
#SEAT 12
1N = 10-12
#SEAT 34
1N = 14-16
```

```relay
#RELAY minor Which minor
#QUESTION which Which?
Clubs {C 4+}
Diamonds {any} no zoom
```"""


def test_our_export_comes_back_with_the_same_meanings():
    read = Read(write_bboalert("Ours", compile_system([("a", OURS)])[0]), header="")
    assert read.imported.title == "Ours"
    assert not read.imported.unread
    ranges = [read.after("", seat, vul)["1N"] for seat in (2, 3) for vul in ("they", "both")]
    assert ranges == ["10-12", "15-17", "14-16", "15-17"]
    assert [read.after("1S", seat) for seat in (2, 4)] == [{}, {"2C": "Drury"}]
    assert read.after()["1C"] == "Strong; any shape"
    assert read.after("1S-(X)") == {"XX": "Ten or more"}
    assert read.after("(1N)") == {"2C": "Majors"}
    answers = {"3C": "Clubs", "3D": "Diamonds"}
    assert read.after("2H-2N") == read.after("2H-2N-(X)") == answers
