import random
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from conventions.auction import Auction, Vulnerability
from conventions.errors import Unreadable
from conventions.formats.imports.choices import Choices
from conventions.formats.imports.upload import MAX_BYTES
from conventions.formats.notes import read_notes
from conventions.notation import read_auction
from conventions.tables import compile_system
from conventions.tables.fences import fences
from conventions.tables.markdown import markdown


def read(text):
    return read_notes({"main.bml": text.encode()}, Choices(main="main.bml"))


def system_of(imported):
    system, mistakes = compile_system((note.slug, note.body) for note in imported.notes)
    assert mistakes == []
    return system


def after(imported, calls="", vul="none"):
    auction = read_auction(calls, Vulnerability(vul))
    return {option.call.slug: option.meaning for option in system_of(imported).options(auction)}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(packed := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_headings_become_notes_in_the_sections_of_the_top_ones():
    imported = read(
        "#+TITLE: Ours\n#+AUTHOR: Us\n#+DESCRIPTION: Strong !c\nHello\n"
        "* Openings\n** 1!c\n1C = strong\n*** 1!c\n* Slams\nRare"
    )
    assert (imported.title, imported.description) == ("Ours", "Strong ♣\n\n(By Us.)")
    assert [note[:3] for note in imported.notes] == [
        ("introduction", "Introduction", ""),
        ("1c", "1♣", "Openings"),
        ("1c-2", "1♣", "Openings"),
        ("slams", "Slams", "Slams"),
    ]
    assert after(imported) == {"1C": "strong"}


@pytest.mark.parametrize(
    "text",
    [
        "1N-\n2C = ask\n  2D = none",
        "   1NT---\n   2C  ask\n      2D  none",
        "1N--2!c = ask\n\t2!d = none",
        "1N\n    [2C](#Stayman) = ask\n        2D = none",
        "1N--(P)\n2C! = ask\n  2D = none",
        "1N-2C = !ask\n  2D = none",
        "1N = 15\n  2C = ask\n\n    // why\n    2D = none",
        "Responses:\n1N;\n2C = ask\n1N-2C-\n2D = none",
        "#CUT s\n2C = \\A\n  2D = none\n#ENDCUT\n\n* Later\n1N-\n#PASTE s \\A=ask",
    ],
)
def test_each_dialect_gives_the_same_calls(text):
    imported = read(text)
    assert (after(imported, "1N"), after(imported, "1N-2C")) == ({"2C": "ask"}, {"2D": "none"})
    assert imported.unread == []


def test_a_meaning_goes_on_by_its_column_or_by_not_looking_like_a_row():
    imported = read("P = weak\n    or flat\n\n1C-1D = one of\n  these two\n  1H = relay")
    assert after(imported)["P"] == "weak\nor flat"
    assert after(imported, "1C") == {"1D": "one of\nthese two"}


def test_seat_and_vulnerability_last_across_notes_and_outrank_the_general_rule():
    imported = read(
        "1H = sound\n\n#SEAT 34\n\n* Late\n1H = light\n\n#VUL Y0\nProse.\n\n* Red\n1N = strong\n\n"
        "#SEAT 0\n#VUL 00\n1S = spades\n1H = repeated"
    )
    assert after(imported, "", "both") == {"1H": "sound", "1S": "spades"}
    assert after(imported, "P", "they") == {"1H": "light", "1S": "spades"}
    assert after(imported, "P", "we") == {"1H": "light", "1S": "spades", "1N": "strong"}


@pytest.mark.parametrize(
    "odd", ["odd = x", "(odd)", "raise = x", "new ideas", "1C = low", "[3N is on](#a)"]
)
def test_an_odd_line_is_listed_and_kept_with_its_rows_which_define_nothing(odd):
    imported = read(f"(1S)-\nX = takeout\n    {odd}\n        4H = kept\n    2C = clubs")
    assert [(unread.file, unread.line) for unread in imported.unread] == [("main.bml", 3)]
    assert "      4H = kept" in imported.notes[0].body
    assert after(imported, "(1S)") == {"X": "takeout"}
    assert after(imported, "(1S)-X") == {"2C": "clubs"}


def test_rows_after_an_unreadable_seat_hold_nowhere():
    imported = read("#SEAT third\n\n1H = light\n\n#SEAT 0\n\n1S = spades")
    assert [unread.line for unread in imported.unread] == [1, 3]
    assert after(imported) == {"1S": "spades"}


def test_text_never_becomes_a_condition_a_tag_or_a_fence():
    imported = read(
        "1C = {hcp 16+} @relay\n     ```\n\n```bids\nx\n```\n\n#DEFINE a {any}\n\n1C-\n#USE relay"
    )
    (option,) = system_of(imported).options(Auction())
    assert option.meaning == "{hcp 16+} @relay\n```"
    assert (option.readings[0].shows, option.kind) == (None, None)
    assert after(imported, "1C") == {}
    assert len(fences(imported.notes[0].body)) == 2


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*Bold*, /in\nitalics/ =a*b=", "<strong>Bold</strong>, <em>in italics</em> <code>a*b</"),
        (
            "4=4=1=4, T/O or P/C, 4*3*3 _a_ <b> &lt;",
            "4=4=1=4, T/O or P/C, 4*3*3 _a_ &lt;b&gt; &amp;lt",
        ),
        ("1NT is 15--17.", "<p>1NT is 15–17.</p>"),
        ("3rd seat is light", "<p>3rd seat is light</p>"),
        ("> 12 points", "<p>&gt; 12 points</p>"),
        ("- a\n  b\n    1. c", "<li>a b\n<ol>\n<li>c</li>"),
        ("- GF :: forcing", "<li><strong>GF</strong>: forcing</li>"),
        ("| a | b |\n| c | d | e |", "<td>d</td>\n<td>e</td>"),
        ("1N P 2C P\n2H", "<td>2C</td>"),
        ("3NS dQ\nN AKQ2 - xxxx T9876", "<td>North</td>\n<td>AKQ2</td>\n<td>-</td>"),
        ("See [this](#Our top)", '<a href="../our-top/">this</a>'),
        ("At https://example.org/a_b/.", '<a href="https://example.org/a_b/">'),
    ],
)
def test_prose_becomes_markdown(text, html):
    imported = read(f"* Our top\n\n{text}\n\n* Bids\n7N = all")
    assert html in markdown().render(imported.notes[0].body)
    assert (after(imported), imported.unread) == ({"7N": "all"}, [])


BOOK = {
    "ours/system.bml": "* All\n#INCLUDE parts/clubs.bml\n#INCLUDE /etc/passwd",
    "ours/parts/clubs.bml": "1C = strong\n#INCLUDE deep/hearts.bml",
    "ours/parts/deep/hearts.bml": "1H = five\n  cue = odd",
}


@pytest.mark.parametrize(
    "files",
    [
        {"ours.zip": zipped(BOOK | {"__MACOSX/ours/._system.bml": "\0"})},
        {name.split("/")[-1]: text.encode("utf-16") for name, text in BOOK.items()},
    ],
    ids=["zip", "without folders"],
)
def test_includes_nest_and_are_found_only_among_the_files(files):
    imported = read_notes(files)
    assert after(imported) == {"1C": "strong", "1H": "five"}
    assert [(u.file.split("/")[-1], u.line) for u in imported.unread] == [
        ("hearts.bml", 2),
        ("system.bml", 3),
    ]


def test_a_file_that_nothing_includes_is_listed():
    (unread,) = read_notes({"a.bml": b"1C = a", "b.bml": b"1D = b"}, Choices(main="a.bml")).unread
    assert (unread.file, unread.line) == ("b.bml", 0)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.bml": b"#INCLUDE b.bml", "b.bml": b"#INCLUDE a.bml"}, "a.bml → b.bml → a.bml"),
        ({"a.zip": zipped({"a.bml": b" " * (MAX_BYTES + 1)})}, "10 MB"),
        ({"a.zip": zipped({f"{n}.bml": "" for n in range(501)})}, "500 files"),
        ({f"{n}.bml": f"#INCLUDE {n + 1}.bml\n".encode() * 2 for n in range(40)}, "10 MB"),
        ({"a.zip": zipped({"a.bml": "1C"}, ZIP_BZIP2)}, "unusual compression"),
        ({"a.zip": b"1C = no zip"}, "cannot be unpacked"),
        ({"a.bml": b"1C = a", "b.bml": b"1D = b"}, "Name the main file"),
        ({"a.bml": b"\n"}, "empty"),
        ({"a.txt": b"* Minutes\nWe met on Monday.\n"}, "No bid tables found"),
        ({"a.bml": b"#+TITLE: Ours\n"}, "No bid tables found"),
        ({"a.bml": b"#INCLUDE b.bml"}, "No bid tables found.*b.bml. is not among"),
        ({"a.pbn": b'[Auction "N"]\n1C =1= Pass\n1H Pass\n'}, "No bid tables found"),
        ({"a.pdf": b"%PDF-1.4\n1 0 obj\nstream\n\0\x9c"}, "No bid tables found"),
        ({"a.docx": zipped({"[Content_Types].xml": "", "word/a.xml": ""})}, "No bid tables found"),
    ],
)
def test_what_cannot_be_imported_is_refused_with_the_cause(files, cause):
    with pytest.raises(Unreadable, match=cause):
        read_notes(files)


def test_whatever_is_imported_compiles_without_a_mistake():
    typed = "1C 1N- (2M) 2oM X (P) P P- 3step = = ! - ; { } @a > \\ // ``` * | 7N 1X any . #HIDE"
    directives = ["#COPY a", "#CUT a", "#ENDCUT", "#PASTE a", "#USE relay", "#SEAT 3", "#VUL Y"]
    words, rng = [*typed.split(), *directives, "1D =", "2H =", "", ""], random.Random(1)
    for _ in range(500):
        lines = [
            " " * rng.randrange(7) + rng.choice(["", " ", " ", "-"]).join(rng.sample(words, n))
            for n in rng.choices([1, 1, 2, 3], k=12)
        ]
        system = system_of(read("\n".join(["7N = all", "* Top", *lines])))
        assert not any(r.shows for option in system.options(Auction()) for r in option.readings)


@pytest.mark.parametrize("name", ["Zo\udceb.bml", "Zo\0.bml"])
def test_a_title_from_a_garbled_file_name_can_be_stored(name):
    assert read_notes({name: b"1C = strong"}, Choices(main=name)).title == "Zo\ufffd"


def test_a_heading_that_is_only_a_blank_link_still_gives_a_title():
    assert read("* [ ](#)\n1C = strong").notes[0].title == "[ ](#)"


def test_a_zip_that_points_far_past_its_end_is_refused():
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("main.bml", "1C = strong")
        archive.getinfo("main.bml").header_offset = 2**64 - 1
    with pytest.raises(Unreadable, match="cannot be unpacked"):
        read_notes({"notes.zip": packed.getvalue()})


@pytest.mark.parametrize("dash", ["-", "--", ";", " –", "-\ufe0f"])
def test_a_prefix_in_any_spelling_leaves_the_next_one_its_rows(dash):
    imported = read(f"1N-(2H){dash} = They overcall\nX = Takeout\n1N-(2S)-\n2N = Puppet")
    assert after(imported, "1N-(2H)") == {"X": "Takeout"}
    assert after(imported, "1N-(2S)") == {"2N": "Puppet"}
