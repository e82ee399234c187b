import re
from html import escape

import pytest
from django.utils.html import strip_tags

from conventions.call import CALL
from conventions.system import Node, Row, Source
from conventions.system.agreement import Kind, Reading
from conventions.tables import WrittenSystem, compile_system
from conventions.tables.effort import TooLarge
from explorer.markup import lay_out, render_note


def render(text, *earlier):
    notes = [(f"earlier-{n}", body) for n, body in enumerate(earlier)]
    return render_note(text, "ours", compile_system([*notes, ("note", text)])[0], "note")


def bids(table):
    return f"```bids\n{table}\n```"


def auctions(html):
    found = re.findall(r'href="/s/ours/auction/([^"]*)"', html)
    return [url.replace("/", "") for url in found]


def words(html):
    return " ".join(strip_tags(html).split())


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script>",
        "`<script>`",
        "```\n<script>\n```",
        bids("1C = <script>\n<script>\n#USE <script> a=<script>"),
        "```steps\n<script>\n```",
    ],
)
def test_html_stays_text(text):
    html = render(text)
    assert "&lt;script&gt;" in html
    assert "<script" not in html


def test_there_are_no_images_and_no_script_links():
    html = render("![x](https://example.org/x.png) [y](javascript:alert(1))")
    assert "<img" not in html
    assert 'href="javascript' not in html


@pytest.mark.parametrize("note_slug", ["note", ""])
@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("../../../../../javascript:void(0)", "/javascript:void(0)"),
        ("./../../../../../../JavaScript:x", "/JavaScript:x"),
        ("/../javascript:x", "/javascript:x"),
        ("../../../../../data:text/html,x", "/data:text/html,x"),
        ("/.//example.org/", "/example.org/"),
        ("//example.org/a", "//example.org/a"),
        ("mailto:a@example.org", "mailto:a@example.org"),
        ("ms-msdt:/id", None),
        ("data:image/png;base64,AAAA", None),
        ("blob:x", None),
    ],
)
def test_a_link_stays_on_this_site_or_has_a_harmless_scheme(href, url, note_slug):
    for text in (f"[x]({href})", f"[x]\n\n[x]: {href}"):
        html = render_note(text, "ours", WrittenSystem(), note_slug)
        assert re.findall(r'href="([^"]*)"', html) == ([url] if url else [])


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("[a]: /" + "x" * 4000 + "\n\n" + "[a] " * 100, id="a repeated address"),
        pytest.param(f"[a]: / '{'x' * 4000}'\n\n" + "[a] " * 100, id="a repeated title"),
        pytest.param("|a" * 60 + "|\n" + "|-" * 60 + "|\n" + "|a\n" * 60, id="a sparse table"),
        pytest.param("[" * 3000, id="brackets"),
        pytest.param("♣" * 20_000, id="suits"),
        pytest.param("1C-1D " * 400, id="auctions"),
        pytest.param("```steps\n```\n" * 150, id="steps"),
        pytest.param(bids("1CDHSN-2CDHSN-3CDHSN-4CDHSN-5CDHSN"), id="a table by itself"),
    ],
)
def test_a_text_that_grows_past_the_limit_is_shown_as_typed(monkeypatch, text):
    monkeypatch.setattr("conventions.tables.effort.MOST_TO_SHOW", 5000)
    assert "<pre" not in lay_out("Plain words. " * 2000, "ours", WrittenSystem())
    with pytest.raises(TooLarge):
        lay_out(text, "ours", WrittenSystem())
    assert f'<pre tabindex="0">{escape(text)}</pre>' in render_note(text, "ours", WrittenSystem())


def test_a_plain_note_of_the_greatest_length_is_laid_out():
    paragraph = "With a *good* hand and 5+ ♠, responder bids again after 1NT. " * 8 + "\n\n"
    text = paragraph * (1_000_000 // len(paragraph))
    assert lay_out(text, "ours", WrittenSystem()).count("<p>") == text.count("\n\n")


def test_tables_align_without_style_attributes():
    html = render("| a | b |\n|:-:|--:|\n| 1 | 2 |")
    assert '<td class="align-right">2</td>' in html
    assert "style" not in html
    assert html.startswith('<div class="table-scroll"')


def test_lines_stay_apart_and_suits_are_coloured():
    assert render("a\n4!h") == '<p>a<br>\n4<span class="hearts">♥</span></p>\n'


@pytest.mark.parametrize("text", ["1♣*-1♦*", "4*3*3*3", "1NT* then 2C*, or X*", "(2♦*)-X*"])
def test_alert_stars_survive(text):
    html = render(text)
    assert html.count("*") == text.count("*")
    assert "<em>" not in html


def test_italics_and_bold_may_still_end_in_a_call():
    assert render("*bid 1NT* or **2NT**") == "<p><em>bid 1NT</em> or <strong>2NT</strong></p>\n"


@pytest.mark.parametrize("text", ["# A\n## B", "## A\n### B"])
def test_headings_start_below_the_page_title(text):
    assert render(text) == "<h2>A</h2>\n<h3>B</h3>\n"


@pytest.mark.parametrize("note_slug", ["note", ""])
@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("../zoom/", "/s/ours/notes/zoom/"),
        ("../../shapes/", "/s/ours/shapes/"),
        ("https://example.org/a", "https://example.org/a"),
    ],
)
def test_links_work_on_any_page(href, url, note_slug):
    assert f'href="{url}"' in render_note(f"[x]({href})", "ours", WrittenSystem(), note_slug)


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("After 1♣-1NT-2♣, relax.", ["1C-1N-2C"]),
        ("`1C-1N` (or 1♣–1♦)", ["1C-1N", "1C-1D"]),
        ("1N-(2H)-2N", ["1N-(2H)-2N"]),
        ("1♣*-1♦*", ["1C-1D"]),
        ("1♣-1♥; 1NT-3♣", ["1C-1H-1N-3C"]),
        ("1♣-1♠; 1♦-1♥", ["1C-1S", "1D-1H"]),
        ("15-17, 5-4-3-1, 4-4, 1♣ alone, X-X", []),
        ("5♠-4♥", []),
        ("1M-2♣-2♦, 1♣-1M; 2♣-2♦, 1♥/1♠-2♣, …-2♣-2♦", []),
        ("[1♣-1♦ and `1C-1H`](../zoom/)", []),
    ],
)
def test_legal_auctions_in_prose_become_links(text, linked):
    assert auctions(render(text)) == linked


def test_linking_keeps_every_character_of_the_text():
    text = "See 1♣-1♠; 1♦-1♥; 1♣, then (1♣-1♦)."
    assert words(render(text)) == text


def test_a_table_is_shown_as_written_and_links_to_first_expansions():
    html = render(bids("1N-\n2C! = Stayman\n  2M = 4--5 cards\n(2S)"))
    assert words(html) == "1NT 2♣! Stayman 2M 4–5 cards (2♠)"
    assert auctions(html) == ["1N", "1N-2C", "1N-2C-2H", "1N-(2S)"]
    assert (html.count("<figcaption>"), html.count("<ul>")) == (1, 2)


def test_seat_and_vulnerability_are_told_in_words_and_kept_by_links():
    html = render(bids("#SEAT 34\n#VUL YN\n1N = strong"))
    assert "Opened in 3rd or 4th seat, we are vulnerable, they are not vulnerable" in html
    assert auctions(html) == ["P-1N?vul=we"]


def test_a_mounted_convention_links_to_its_position():
    html = render(bids("1C = strong\n  #USE relay"))
    assert (words(html), auctions(html)) == (
        "1♣ strong Relay from here: opener asks, and responder answers",
        ["1C", "1C"],
    )


def test_a_faulty_row_stays_visible_without_links():
    html = render(bids("1S\n  1D = low\n    2C = lost"))
    assert words(html) == "1♠ 1D = low Line 3: 1♦ is lower than 1♠ 2♣ lost"
    assert auctions(html) == ["1S"]


def test_hidden_tables_are_left_out_and_pastes_from_other_notes_are_shown():
    html = render(bids("#HIDE\n1C = secret\n\n#PASTE x"), bids("#CUT x\n1D = pasted\n#ENDCUT"))
    assert words(html) == "1♦ pasted"


def test_a_table_outside_the_system_is_drawn_too():
    assert auctions(render_note(bids("1C\n  1D"), "ours", WrittenSystem())) == ["1C", "1C-1D"]


def test_steps_show_what_the_system_says_now():
    html = render("```steps\n1NT\n```", bids("1N-\n2D = hearts\n2C = Stayman"))
    assert words(html) == "1NT 2♣ Stayman 2♦ hearts"
    assert auctions(html) == ["1N", "1N-2C", "1N-2D"]


def test_steps_leave_out_stops_unless_asked_or_alone():
    source = Source(0, "note", 1)
    ask, stop = Reading(CALL["1C"], "ask"), Reading(CALL["3N"], "stop", kind=Kind.STOP)

    def shown(info, *readings):
        system = WrittenSystem(Node([Row(reading, source) for reading in readings]))
        return auctions(render_note(f"```{info}\n```", "ours", system))[1:]

    assert shown("steps", ask, stop) == ["1C"]
    assert shown("steps all", ask, stop) == ["1C", "3N"]
    assert shown("steps", stop) == ["3N"]


def test_steps_with_a_bad_auction_say_why():
    assert "1♦ is lower than 1♠" in words(render("```steps\n1S-1D\n```"))
