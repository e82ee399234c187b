"""Fuzzes one reader with atheris: `python -m tests.fuzz TARGET [libFuzzer flags] [folders]`.

Only a BridgeError may escape a reader. The corpus and any crash go to a new temporary folder.
Give a crash file in place of the flags to run it again.
"""

import re
import sys
import tempfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import atheris

with atheris.instrument_imports(include=["conventions"]):
    from conventions.call import CALL, HEARTS, SPADES
    from conventions.condition import Definitions
    from conventions.errors import BridgeError
    from conventions.formats.boards import read_boards
    from conventions.formats.imports.choices import Choices, Format, Place
    from conventions.formats.lin import write_lin
    from conventions.formats.notes import read_notes
    from conventions.formats.pbn import write_pbn
    from conventions.notation import read_auction, read_hand
    from conventions.relay import relays_in
    from conventions.sets.batch import Batch
    from conventions.tables import compile_system
    from conventions.tables.fences import relay_blocks
    from conventions.tables.relays import reports_on, words_of
    from conventions.words import Spoken, braces_for

USUAL_FLAGS = ["-max_total_time=150", "-timeout=5", "-max_len=4096", "-print_final_stats=1"]
HANDS = [read_hand(text) for text in ("AKQ2.A4.KJ52.A32", "6.KQT32.T63.KQ94", ".2.5432.AQJ87654")]
NAMES = Definitions()
NAMES.define("weak", "hcp 0-7, M 4+")


def check_storable(*texts):
    """Fails for a NUL, which PostgreSQL refuses, and for a lone surrogate."""
    for text in texts:
        assert b"\0" not in text.encode()


def reads_back(read, written, value):
    try:
        assert read(written) == value, written
    except BridgeError as error:  # The caller would take it for a fair refusal.
        raise AssertionError(written) from error


def as_text(data):
    return data.decode(errors="ignore").replace("\0", "")  # Forms and `decoded` refuse a NUL.


def auction(data):
    found = read_auction(data.decode(errors="surrogateescape"))  # as a command's arguments come
    reads_back(read_auction, found.slug, found)
    reads_back(read_auction, str(found), found)


def hand(data):
    found = read_hand(data.decode(errors="surrogateescape"))
    reads_back(read_hand, str(found), found)
    assert sum(cards.bit_count() for cards in found.filled()) == 13


def condition(data):
    assert NAMES.words(as_text(data))
    found = NAMES.read(as_text(data), {"M": SPADES, "oM": HEARTS})
    check_storable(found.describe(), found.denied())
    assert list(found.test(Batch.of(HANDS))) == [found.allows(each) for each in HANDS]


def check_imported(imported):
    check_storable(imported.title, imported.description, *map(str, imported.unread))
    # The widths of the columns in explorer/models/notes.py.
    assert len(imported.title) <= 200
    for note in imported.notes:
        check_storable(*note)
        assert 0 < len(note.title) <= 200
        assert len(note.section) <= 200
        assert re.fullmatch(r"[a-z0-9-]{1,100}", note.slug)
    assert len({note.slug for note in imported.notes}) == len(imported.notes)
    _, mistakes = compile_system((note.slug, note.body) for note in imported.notes)
    assert not mistakes, mistakes


def bml(data):
    imported = read_notes(
        {"main.bml": data, "other.bml": b"1N = 15-17\n  2C = Stayman"}, Choices(main="main.bml")
    )
    check_imported(imported)


def bboalert(data):
    check_imported(read_notes({"alerts.txt": data}, Choices(format=Format.BBOALERT)))


def markdown(data):
    answers = {Place("notes.md", line): "1M-2C" for line in range(1, 40, 3)}
    check_imported(read_notes({"notes.md": data}, Choices(Format.MARKDOWN, auctions=answers)))


def relay(data):
    table = "```bids\n1C = Strong\n  #USE relay ask=note interference=second\n```"
    body = f"{table}\n~~~~relay\n{as_text(data)}\n~~~~"
    system, _ = compile_system([("note", body)])
    check_storable(*(line for f in relay_blocks(body) for line in words_of(system, "note", f)))
    list(reports_on(system, "note"))
    for mounted in relays_in(system):
        for each in HANDS:
            auction = mounted.auction
            for index, call in enumerate(mounted.relay.bid_out(each).calls[:8]):
                position = system.position(auction)
                assert position.options or position.remarks
                assert index % 2 or position.choose(each).call == call
                auction = auction.then(call)


def words(data):
    for call, letters in (("2D", ()), ("1N", ()), ("2M", ("M", "oM"))):
        spoken = Spoken(as_text(data), CALL.get(call), call != "1N", False, frozenset(letters), "S")
        if braces := braces_for(spoken):
            _, mistakes = compile_system([("note", f"```bids\n{call} = Words {{{braces}}}\n```")])
            assert not mistakes, braces


def deals(text):
    return [(b.dealer, b.vulnerable, b.hands) for b in read_boards(text).boards]


def boards(data):
    text = as_text(data)
    found, corrupt = read_boards(text)
    check_storable(*map(str, corrupt))
    for board in found:
        check_storable(*board.players.values(), *board.alerts.values())
        assert set(board.alerts) <= set(range(len(board.calls)))
        if len(board.hands) == 4 and board.dealer is not None:
            for written in (write_pbn([board], "Fuzz"), write_lin([board])):
                reads_back(deals, written.decode(), [(board.dealer, board.vulnerable, board.hands)])


def zipped(name, text):
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return packed.getvalue()


AUCTIONS = [
    "1C-1N-(2H)-X-(XX)-P",
    "1♣! (strong) 1!s Dbl, 2 NT; 3 hearts - all pass",
    "West  North  East  South\n      1NT    Pass  2C*\nX     ?\n* Stayman",
    "You\tLHO\tPard\tRHO\n-\t1S\t--\t2S\n4Hx",
    '[Auction "N"]\n1C =1= Pass 1H $2 AP\n[Note "1:strong"]',
    "[hv=d=n&a=1c(strong)p1ndr]",
]
TYPED_HANDS = [
    "AKQ2.A4.KJ52.A32",
    "North: ♠Q-10-8-7-6 ♥AKxxx ♦— ♣J 10 5 (10 hcp)",
    "S RDV2 H A4 D void C AV65432",
    "AK32♠ Q543♥ J6543♦",
    "AQ953\nK2\n-\nJ76432",
    "[hv=s=sakq2ha4dkj52ca32]",
    "5M(431)",
]
CONDITIONS = [
    "hcp 10-12, S 4+, not balanced",
    "(weak or 5+ M) and oM < M, stopper !h, has S AK10",
    "shape 5-4-3-1 or shape 4=4=1=4, longest ♦, shortest 0-1, length != 7",
    "keycards M + queens >= 3, support H 6–9, top c 2, honors spades 3+, hcp D > losers, any",
]
RELAYS = [
    "#SETTING good=8\n#QUESTION a Which?\nWeak {hcp < good} -> off\n#PROMISE good+ HCP\n"
    "Two = X and Y {two_suited, S 4+, H 4+} -> b X=S Y=H zoom @mirror\n"
    "> Why\nunused\n4333 or 4432\n"
    "#QUESTION b Short?\n#ORDER X Y others\n5431, 5413 no zoom\nHigh {HI < LO} -> scan\n"
    "#SCAN ties=lower suits=1+\nAK pass=1 skip=last end=early\nQ only=passed and so on",
    "#COUNT akq singleton_king=0\n#STRENGTH c Count?\nlowest 2 -> d\n5 {hcp 9+}\n2 and so on\n"
    "#STRENGTH d Which?\n0, 1+\n#EXTRAS big\n9 and so on\n#ZOOM limit=3N\n#SCAN\nAKQ pass=1-2\n"
    "#ASKS never=3N last=5N\n#STOPS up to 3N\n3N games = to play\n4D = signal\n"
    "next 2 steps = key cards 1430\n#RUN 4D\n#RELAY other like=note\n#DEFINE aa {S 4}",
]
BML = [
    "1N = 15-17\n  2D = transfer to !h\n    (any)\n      accept = fit\n      3new = F\n"
    "  (X) = system on\n  (2C both majors)\n    cueLow = !raise\n    others = as after 1N\n\n"
    "(1x)-1HS-(higher)-\n2x = natural\njump-cue = SPL\n2N+ = relay\n  next = forced",
    "#+TITLE: Ours\n#+AUTHOR: Us\n* Openings\n1C = 16+ {hcp 16+}\n  1D! = weak\n       or not\n"
    "  (1M)\n    X = takeout\n1HS Five cards\n  2X = natural\n  1step relay\n// aside\n",
    "** 1!c [more](#other)\n#SEAT 34\n#VUL Y0\n#HIDE\n1N-(2H)-\n2N = puppet\n3C/D = to play\n\n"
    "#INCLUDE other.bml\n",
    "#CUT raise\n2\\M = raise\n#ENDCUT\n\n1H = five\n  #PASTE raise \\M=H\n\n#COPY c\n1S\n#ENDCOPY",
    "* Other\n*Bold* /thin/ =code= https://example.com\n\n- one :: two\n  1. three\n\n"
    "| a | b |\n| c | d |\n\nN AKQ2 A4 KJ52 A32\n\n1C P 1H P\n2H AP\n",
    zipped("main.bml", "* Zipped\n#INCLUDE other\n"),
]
BBOALERT = [
    "BBOalert,Ours\n# Notrump\n// aside\n,1N,@A15-17#or 5!S<br>&lt;,why\n- 2C asks\n"
    "    * Db,-- clubs\n1N--,(2D|2H),hearts,\\\n spades\n+,2N,@I\n----1S--,2C,Drury\n",
    "Option,NT strong @v@3\nAlias,M,[HS],@C\n1M__,2*,raise\nOption,NT weak\n1C1D,Db,both\n"
    "Option\nAlias,=,&comma;,@G\n=2C=%a%\nScript,a\nb\nScript\nImport,c\n",
    "1C(--|Db)1D(--|Db),1H,relay\n1[CD]--__,--,weak\n/1H--$/,1S,next\n"
    "/^(--)*\\dN-{2}$/,(Db|4C),ask\n(1C--)?1N..,Rd,strong\n",
]
MARKDOWN = [
    "---\ntitle: Ours\n---\n# Openings\n- 1♣! 16+ {x}\n  - 1♦\\* weak\n    or not\n  - (X)\n"
    "    - XX: strong\n- Pass weak\n  - 1M third\n## After 1:hearts:/1♠\n* 2♥/2♠ 3+M\n"
    "  * Then:\n    * 3X try\n    * Step 1: ask\n* 2♠/3♥ jump\n* 1♥-1♠ four\n* 3OM short\n",
    '# 1NT (15-17)\n??? note "Responses"\n    | Bid | HCP | Meaning |\n    |-|-|-|\n'
    '    | **2!d/!h** | 0+ | ask [a](#1nt) |\n\n    !!! tip "After 2♦"\n        2♥ ⇒ forced\\\n'
    "## By a passed hand\n```\n2C  asks\n  2D  none\n```\n<!-- x -->\n> <b>2NT</b> is rare.\n",
    "2C Opening\nStrong\n•\t2D\twaits\no\t2NT\t22+\n\nAfter 2NT, 1C-1D-2NT, or 2C-2D-2NT:\n"
    "1. 3C asks\na. 3M five\n\nWest North East South\n1NT Pass 2C X\n?\n\nXX = clubs\n",
    'Opener;LHO;Responder;Meaning\n1C;;;strong\n;1H;X;values\n;;2m;"a;\nb"\n1NT;;2C;asks\n',
    "Defence against 1NT\n===\nX\tpenalty\n\t2C\tweak\n\n1NT - ?\nName (2C): asks\n"
    "P-1S-2C Drury\n(1x)-P-(2x)-X takeout\n",
]
PBN = [
    '% PBN 2.1\n[Board "1"]\n[West "Wes"]\n[Dealer "N"]\n[Vulnerable "NS"]\n{par}\n'
    '[Deal "N:AKQ2.A4.KJ52.A32 JT98.J98.AQ9.JT8 6.KQT32.T63.KQ94 -"]\n'
    '[Auction "N"]\n1C =1= Pass 1NT! X $2\nAP\n[Note "1:strong"]\n\n[Board "2"]\n[Deal "#"]\n',
    '[Dealer "##E"]\n[Auction "N"]\n- 1S ^I 1H *\n; aside\n\n[Deal "E:- .AKQ32.J876.xxxx - -"]',
]
DEAL = "S6H23TQKD36TC49QK,S7543H765D874C765,SAKQ2HA4DKJ52CA32,"
LIN = [
    f"qx|o1|pn|Sam,Wes,Nan,Eve|md|3{DEAL}|ah|Board 7|sv|e|mb|1C!|an|16+|mb|p1Nd|nt|hi|qx|c1|",
    f"https://example.com/handviewer.html?lin=pn%7CZo%EB%7Cmd%7C1{DEAL}%7Cmb%7C1S%7Can%7C%u2660",
    "See (handviewer.html?v=ns&s=sakq2ha4d\nkj52ca32&a=-4sxe), then\n[hv=s=sakq2ha4dkj52ca32]",
    "[hv=b=3&d=s&v=b&sn=Sam&s=sakq2ha4dkj52ca32&amp;a=1c(16%2B)p1n!dr]",
]
MEANINGS = [
    "(14)15--17 hcp BAL, maybe a 5-card major; no 4!s or 4!h (or less)",
    "GF, 5+♦s 4=♣, short ♥, 6+ cards, 3 card support, ~9/10+ support points",
    "either a) 3=5=1=4, 31(54) b) 5-4+ majors, at most 11\n- transfer to ♠, 6+# / 5M-4oM",
]
TARGETS = {
    "auction": (auction, AUCTIONS),
    "hand": (hand, TYPED_HANDS),
    "condition": (condition, CONDITIONS),
    "relay": (relay, RELAYS),
    "words": (words, MEANINGS),
    "bml": (bml, BML),
    "bboalert": (bboalert, BBOALERT),
    "markdown": (markdown, MARKDOWN),
    "pbn": (boards, PBN),
    "lin": (boards, LIN),
}
# Coverage cannot see inside a regular expression, so the fuzzer is told what might trouble one.
AWKWARD = [
    *"ſıİ\u212a²٣\xa0\u2003\u2028\x0c\x1c\x85\ufeff\ufe0f",
    "%00",
    "%ED%A0%80",
    "```",
    "\n\n",
]


def write_inputs(folder, seeds):
    """The first corpus, and a dictionary of its words."""
    seeds = [seed.encode() if isinstance(seed, str) else seed for seed in seeds]
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    words = {*re.findall(rb"\s*[^\s|]{1,20}\|?", b" ".join(seeds)), *map(str.encode, AWKWARD)}
    lines = ("".join(f"\\x{byte:02x}" for byte in word[-40:]) for word in sorted(words))
    (folder / "words").write_text("".join(f'"{line}"\n' for line in lines))


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    program, name, *flags = sys.argv
    target, seeds = TARGETS[name]

    def run(data):
        with suppress(BridgeError):
            target(data)

    if not any(Path(flag).is_file() for flag in flags):
        folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
        write_inputs(folder, seeds)
        print(f"The corpus and any crash go to {folder}", file=sys.stderr)
        paths = [f"-artifact_prefix={folder}/", f"-dict={folder}/words", f"{folder}/corpus"]
        flags = [*USUAL_FLAGS, *paths, *flags]  # Of a repeated flag, the last stands.
    atheris.Setup([program, *flags], run)
    atheris.Fuzz()


main()
