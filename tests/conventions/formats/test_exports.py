import random
import re
from functools import cache
from itertools import chain
from types import SimpleNamespace

import pytest

from conventions.auction import Auction, Vulnerability
from conventions.call import DOUBLE, PASS, REDOUBLE
from conventions.formats.bboalert.export import explanation, write_bboalert
from conventions.formats.bml.export import write_bml
from conventions.formats.entries import written_out
from conventions.formats.notes import read_notes
from conventions.notation import read_auction
from conventions.summary import Summary, summary_of
from conventions.tables import compile_system
from conventions.tables.directives import read_seats, read_vulnerabilities
from tests.abridged import abridged, abridged_systems
from tests.conventions.relay import oracle
from tests.hands import random_hand
from tests.relays import calls_of


def bids(table):
    return f"```bids\n{table}\n```\n"


def bml_of(body):
    system, mistakes = compile_system([("note", body)])
    assert not mistakes
    note = SimpleNamespace(slug="note", title="Title", section="", body=body)
    return write_bml("Ours", "", [note], system)


def imported(bml):
    read = read_notes({"name.bml": bml.encode()})
    system, mistakes = compile_system((note.slug, note.body) for note in read.notes)
    assert not mistakes
    assert not read.unread
    return system


def meaning(system, auction, vul="none"):
    option = system.explain(read_auction(auction, Vulnerability(vul)))[-1].option
    return option and option.meaning


def test_bml_has_literal_calls_no_alert_marks_and_conditions_in_words():
    table = """1N-
2C! = Garbage  {hcp 0-7}
2C! = Stayman @relay {hcp 9+}
  2M = Four M
  (X)
    XX = To play"""
    assert bml_of("1NT is *strong*.\n\n" + bids(table)) == (
        "#+TITLE: Ours\n\n* Title\n\nNote: 1NT is /strong/.\n\n"
        "1N-\n2C = Garbage (0--7 HCP); or Stayman (9+ HCP)\n  2H = Four !h\n  2S = Four !s\n\n"
        "1N-2C-(D)-\nR = To play\n"
    )


def test_seats_and_vulnerability_come_back_and_do_not_reach_later_tables():
    scoped = "#SEAT 123\n#VUL N0\n1N = Weak\n(1N) = Theirs\n#SEAT 0\n#VUL 00\n1N = Strong"
    again = imported(bml_of(bids(scoped) + bids("P = Nothing\n2C = Huge")))
    for passes, weak in [("", True), ("(P)-", True), ("P-", True), ("(P)-P-", False)]:
        assert meaning(again, f"{passes}1N", "they") == ("Weak" if weak else "Strong")
        assert meaning(again, f"{passes}1N", "we") == "Strong"
        assert meaning(again, f"{passes}2C", "both") == "Huge"
    assert [meaning(again, a) for a in ("(1N)", "P-(1N)", "P-P-(1N)")] == ["Theirs", "Theirs", None]
    assert meaning(again, "P") == "Nothing"


@pytest.mark.parametrize("call", ["2C", "P"])
@pytest.mark.parametrize(
    ("typed", "means"),
    [
        (r"Set \{hcp 5} and }", "Set {hcp 5} and }"),
        (r"Mail a@b \@relay", "Mail a@b @relay"),
        ("5+ cards, 15--17", "5+ cards, 15–17"),
        ("2H or 3S", "2H or 3S"),
        ("// see https://example.org", "// see https://example.org"),
        ("#INCLUDE other.bml", "#INCLUDE other.bml"),
        ("!s or 4!hs, !SA, ♦fit. Good!So", "♠ or 4♥s, ♠A, ♦fit. Good!So"),
        ("= 4=4=1=4 *or* /not/", "= 4=4=1=4 *or* /not/"),
        ("a) one\n     3D = two\n     .\n     - three", "a) one\n3D = two\n\n- three"),
    ],
)
def test_awkward_meanings_come_back_as_they_were(call, typed, means):
    again = imported(bml_of(bids(f"1N-\n{call:<2} = {typed}\n2D = Next")))
    assert (meaning(again, f"1N-{call}"), meaning(again, "1N-2D")) == (means, "Next")
    assert len(list(written_out(again))) == 2


@pytest.mark.parametrize(
    "prose",
    ["1C = weak", "P = weak", "#SEAT 4", "Look:\n1D = weak\n1H = weak", "    #INCLUDE x", "// x"],
)
def test_prose_never_becomes_a_table_or_a_directive(prose):
    bml = bml_of(f"{prose}\n\n{bids('1C = Strong')}")
    assert prose.split()[-1] in bml
    assert [(e.text, e.when.seats) for e in written_out(imported(bml))] == [("Strong", "0")]


def test_a_row_that_defines_nothing_is_still_exported_as_text():
    body = bids("1C = Strong\n  cue = Slam interest")
    note = SimpleNamespace(slug="note", title="Title", section="", body=body)
    assert "\n- cue = Slam interest" in write_bml(
        "", "", [note], compile_system([("note", body)])[0]
    )


@pytest.mark.parametrize("shipped", abridged_systems(), ids=lambda system: system.slug)
def test_a_bundled_system_imported_again_means_the_same_at_every_exported_auction(
    shipped, monkeypatch
):
    system = abridged(shipped.slug)
    entries = list(written_out(system))
    monkeypatch.setattr("conventions.formats.bml.export.written_out", lambda _: entries)  # Once.
    again = imported(write_bml(shipped.name, shipped.description, shipped.notes, system))
    before, after = ({entry[:3] for entry in each} for each in (entries, written_out(again)))
    assert before == after

    # The walk is checked against what the explorer itself says.
    for sequence, text, when in random.Random(1).sample(sorted(before), 200):
        seat, vul = max(read_seats(when.seats)), max(read_vulnerabilities(when.vul))
        option = system.explain(Auction.of(sequence).at_table(seat, vul))[-1].option
        assert all(reading.meaning[1:] in text for reading in option.readings)


def in_full(text):
    """The lines of a BBOalert file, where a context of + stands for the one before."""
    lines, context = [], None
    for line in text.splitlines():
        first, comma, rest = line.partition(",")
        context = context if first == "+" else first
        lines.append(context + comma + rest)
    return lines


class Alerts:
    """Looks up a call as BBOalert's documentation says that it does."""

    def __init__(self, text):
        header, *lines = in_full(text)
        assert header.startswith("BBOalert,")
        assert header.count(",") == 1
        self.records, self.count, option = {}, 0, ""
        for fields in (line.split(",") for line in lines if line):
            if fields[0] == "Option":
                option = "".join(fields[1:])
            else:
                context, call, said = fields
                length = len(context.replace("(--|Db)", "--"))
                self.records.setdefault((call, length), []).append(
                    (self.count, option, context, said)
                )
                self.count += 1

    def at(self, calls, vul="none"):
        *before, call = calls.split()
        context = "".join(before)
        opened = re.sub("^(--)*", "", context)
        state = ["1234"[(len(context) - len(opened)) // 2]]
        state += ["nv"[vul in ("we", "both")], "NV"[vul in ("they", "both")]]
        alike = [self.records.get((call, n), []) for n in {len(context), len(opened)}]
        for _, option, pattern, said in sorted(chain(*alike), reverse=True):
            # No pattern here is more than "pass or double", which this matches without compiling.
            if not any(self.fits(pattern, text) for text in (context, opened)):
                continue
            tags = [set(re.findall(f"@([{kind}])", option)) for kind in ("1234", "nv", "NV")]
            if all(now in tagged for now, tagged in zip(state, tags, strict=True) if tagged):
                return said
        return None

    @staticmethod
    def fits(pattern, text):
        pattern = pattern.replace("(--|Db)", "??")
        return len(pattern) == len(text) and all(
            text[at : at + 2] in (("--", "Db") if pattern[at] == "?" else (pattern[at : at + 2],))
            for at in range(0, len(text), 2)
        )


@cache
def records_of(slug):
    return write_bboalert("A, B", abridged(slug))


@cache
def alerts_of(slug):
    return Alerts(records_of(slug))


@cache
def relay_alerts():
    records = (line.split(",") for line in in_full(records_of("strong-club")) if "|Db" in line)
    return {before.replace("(--|Db)", "") + call: said for before, call, said in records}


def test_every_answer_to_exact_shape_and_controls_is_in_both_exports():
    entries = written_out(abridged("strong-club"))
    in_bml, rng = {"".join(turn.slug for turn in e.sequence) for e in entries}, random.Random(3)
    for _ in range(400):
        hand = str(random_hand(rng))
        holdings, calls = hand.split("."), oracle.bid_out(hand)
        shape = oracle.shape_to_show(tuple(map(len, holdings)))
        # The shape's bids; one for controls, unless they zoom; and one for "one control or two?".
        answers = oracle.SEQUENCES[shape]
        rounds = len(answers) + (not answers[-1].endswith("*"))
        rounds += sum(map(oracle.controls_in, holdings)) <= 2
        auction = "".join(calls[: 2 * rounds])
        assert auction in in_bml, hand
        assert auction in relay_alerts(), hand


@pytest.mark.parametrize(
    ("auction", "said"),
    [
        ("1C 3N 4C", "Relay: how many controls?"),
        ("1C 1H 1S 3D 3H 3S 4C", "Relay: one control or two?"),
        ("1C 1H 1S 3D 3H 3S 4C 4D", "1 control"),
        ("1C 1H 1S 1N 2C 3C 3D 3N 4C 4D", "3 controls"),
        # Five controls run from 3NT, and from the stop signal; then the first step shows clubs.
        ("1C 1N 3N 4D 4H", "Relay"),
        ("1C 1N 3N 4D 4H 4S", "clubs"),
        ("1C 1N 4D 4N 5C 5D", "clubs"),
    ],
)
def test_later_questions_about_controls_and_shape_are_alerted(auction, said):
    assert said in relay_alerts()[auction.replace(" ", "")]


def test_the_honour_scan_is_left_out():
    assert "1C1H1S3D3H3S4C4D4H" not in relay_alerts()


def test_a_real_hands_relay_auction_finds_each_alert():
    # 6.KQT32.T63.KQ94: hearts, then clubs, short spades, 1=5=3=4 and two kings.
    alerts, calls = alerts_of("strong-club"), re.findall("..", "1C1N2C2D2H2N3C3D3H3S")
    said = [alerts.at(" -- ".join(calls[:n])) for n in range(1, len(calls) + 1)]
    assert "16+" in said[0]
    assert "hearts" in said[1].lower()
    assert "clubs" in said[3].lower()
    assert all(text.startswith("Relay") for text in said[2::2])
    assert "1=5=3=4" in said[7]
    assert said[9] == "0-2 controls"
    assert alerts.at(" -- ".join([*calls, "4D"])) == "Stop signal: partner bids 4!H"
    assert alerts.at("1C -- 1N 2S 3C") is None  # Their bid ends the relay.


def test_relays_are_alerted_to_the_control_answer_in_any_seat_and_through_doubles():
    rng, system, alerts = random.Random(2), abridged("strong-club"), alerts_of("strong-club")
    codes = {PASS: "--", DOUBLE: "Db", REDOUBLE: "Rd"}
    for _ in range(40):
        auction = Auction().at_table(rng.choice([1, 3]), Vulnerability.NONE)
        for call in calls_of(random_hand(rng)):
            position = system.position(auction)
            if position.enquiry and position.enquiry.has_counted:
                break
            said = alerts.at(" ".join(codes.get(c, c.slug) for c in (*auction.calls, call)))
            assert said
            if not auction.leading_passes:  # A passed hand has fewer readings than the record.
                assert said == explanation(summary_of(position, position.option(call))), auction
            auction = auction.then(call)
            if rng.random() < 0.2:
                auction = auction.then_theirs(DOUBLE)


def test_alerts_follow_seat_and_vulnerability():
    alerts = alerts_of("strong-club")
    for passes in range(4):
        for vul in ("none", "we", "they", "both"):
            weak = passes < 2 and vul in ("none", "they")
            assert alerts.at("-- " * passes + "1N", vul).startswith("Weak" if weak else "Strong")
            assert ("ransfer" in alerts.at("-- " * passes + "1N -- 2H", vul)) != weak
    assert alerts.at("-- -- 2S").startswith("Weak two")
    assert alerts.at("-- -- -- 2S") is None


def test_only_our_calls_are_alerted_and_every_pass_is_written():
    table = "(1H) = Theirs\n  X = Takeout\n  (2H) = Raise\n    X = Late"
    text = write_bboalert("Ours", compile_system([("note", bids(table))])[0])
    assert text == "BBOalert,Ours\n\nOption\n1H,Db,Takeout\n1H--2H,Db,Late\n"


def test_a_context_is_written_once_for_the_calls_that_follow_it_in_one_block():
    table = "1N = Strong\n  2C = Stayman\n  2D = Hearts\n2C = Huge\n\n#VUL Y0\n1N-2H = Spades"
    text = write_bboalert("Ours", compile_system([("note", bids(table))])[0])
    assert text.split("\n\n")[1:] == [
        "Option\n,1N,Strong\n,2C,Huge\n1N--,2C,Stayman\n+,2D,Hearts",
        "Option,Auto_@v\n1N--,2H,Spades\n",
    ]


def test_a_meaning_stays_text_in_an_alert():
    assert explanation(Summary(("5+#, @T %run%",))) == "5+ cards; at T percent run percent"
    assert (
        explanation(Summary(("<br>&comma;\nYes!Sure ♠ \\",))) == "< br> and comma; Yes! Sure !S /"
    )


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["Stayman {hcp 9+}"], "Stayman: 9+ HCP"),
        (["Transfer to hearts {hcp 8+, H 5+, longest H}"], "Transfer to hearts: 5+ !H; 8+ HCP"),
        (["Strong {(hcp 16+, not balanced) or (hcp 17-19, balanced)}"], "Strong: 16+ HCP"),
        (["Weak {hcp 0-7, S 5+}", "Strong {hcp 16+, S 6+}"], "Weak; or strong: 5+ !S"),
        (["Five spades and four diamonds, short in hearts"], "Five !S and four !D; short in !H"),
        (["Natural, not forcing, usually a fair suit at this level"], "Natural; not forcing..."),
        (
            ["A weak hand with a long minor, or any game force"],
            "A weak hand with a long minor or ...",
        ),
        (["Forced, often worthless {S 4}", "Forced, on three cards {S 3}"], "Forced: 3-4 !S"),
        (["x" * 100], "x" * 36 + "..."),
    ],
)
def test_a_long_meaning_is_shortened_to_an_alert_that_is_still_true(rows, said):
    system, _ = compile_system([("note", bids("\n".join(f"1N-2C = {row}" for row in rows)))])
    assert write_bboalert("Ours", system).splitlines()[-1] == f"1N--,2C,{said}"


def test_an_alert_allows_for_the_players_earlier_call_in_that_seat():
    openings = "#SEAT 12\n1S = Natural {S 5+, hcp 12+}\n#SEAT 34\n1S = Natural {S 5+, hcp 9+}"
    rebid = "1S-1N-2S = Minimum {S 6+, hcp 0-14}"
    system, _ = compile_system([("a", bids(openings)), ("b", bids(rebid))])
    rebids = [line for line in write_bboalert("Ours", system).splitlines() if ",2S," in line]
    assert rebids == [
        "1S--1N--,2S,Minimum: 6+ !S; 12-14 HCP",
        "----1S--1N--,2S,Minimum: 6+ !S; 9-14 HCP",
        "------1S--1N--,2S,Minimum: 6+ !S; 9-14 HCP",
    ]


@pytest.mark.parametrize("slug", ["strong-club", "gerber"])
def test_no_alert_can_reach_the_chat(slug):
    texts = {said for found in alerts_of(slug).records.values() for *_, said in found}
    assert [text for text in texts if len(text) > 39 or "#" in text] == []


def test_an_alert_gives_the_points_that_earlier_rows_leave_to_the_call():
    table = """1S = Natural {hcp 11+, S 5+}
2S = Weak {S 6+, hcp 5+}
2H = Long {H 6+}
P = Nothing {hcp 0-12}
1C = Rest {any}"""
    records = write_bboalert("Ours", compile_system([("note", bids(table))])[0]).splitlines()
    assert ",2S,Weak: 6+ !S; 5-10 HCP" in records
    assert ",1C,Rest: 13+ HCP; may be short in !C" in records
    assert ",2H,Long: 6+ !H" in records
