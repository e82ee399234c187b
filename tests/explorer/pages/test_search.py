import re
from html import unescape

import pytest

from explorer.pages.search_results import auction_fault
from explorer.pages.search_terms import fold, marked, read_terms
from tests.factories import ExampleFactory, NotebookFactory, NoteFactory
from tests.pages import text_of


@pytest.fixture
def ours(db):
    notebook = NotebookFactory(slug="ours", public=True)
    table = (
        "```bids\n1N-\n2C = Stayman {hcp 9+}\n  2M = Four cards\n#SEAT 34\n2D = Passed hand\n```"
    )
    for slug, title, body in [
        ("symbol", "One", "We open 1♣ with **sixteen**. Stayman is off."),
        ("letter", "Two", "We open 1C with a hand."),
        ("bang", "Three", "We open 1!c with <b>anything</b>."),
        ("diamond", "Four", "We open 1♦, or 1D, with 11 cards; 1control; 21c."),
        ("accents", "ÉCHANGE", "Große Hand, słaba ręka."),
        ("stayman", "Stayman", table),
    ]:
        NoteFactory(notebook=notebook, slug=slug, title=title, body=body)
    ExampleFactory(notebook=notebook, slug="slam", auction="1N-6N", commentary="A thin *slam*.")
    return notebook


def get(client, query, system="ours", **more):
    return client.get(f"/s/{system}/search/", {"q": query, **more})


def found(client, query, **more):
    return re.findall(r'class="search-hit" href="/s/ours/([^"]*)"', get(client, query, **more).text)


def test_systems_with_the_same_notes_do_not_share_their_examples_or_titles(client, db):
    for slug in ("theirs", "ours"):
        notebook = NotebookFactory(slug=slug, public=True)
        NoteFactory(notebook=notebook, slug="same", title=f"Only {slug}")
        ExampleFactory(notebook=notebook, slug=slug, title=f"Only {slug}")
    assert "examples/theirs/" in get(client, "only", "theirs").text
    assert found(client, "only") == ["notes/same/", "examples/ours/"]
    assert "theirs" not in get(client, "only").text


@pytest.mark.parametrize("query", ["1♣", "1c", "1C", "1!c", "1!C", "1♣\ufe0f", "1 ♣", "“1♣”"])
def test_every_spelling_of_a_call_finds_the_same_notes_and_no_other_call(client, ours, query):
    assert found(client, query) == ["notes/symbol/", "notes/letter/", "notes/bang/"]


@pytest.mark.parametrize("query", ["echange", "Échange", "e\u0301change", "GROSSE", "slaba reka"])
def test_case_and_accents_make_no_difference(client, ours, query):
    response = get(client, query)
    assert found(client, query) == ["notes/accents/"]
    assert re.search("<mark>(ÉCHANGE|Große|słaba)</mark>", response.text)


def test_all_terms_must_match(client, ours):
    assert found(client, "sixteen 1c") == ["notes/symbol/"]
    assert found(client, "sixteen 1d") == []


def test_a_title_outranks_a_mention_and_a_meaning_links_to_its_auction(client, ours):
    assert found(client, "staym") == ["notes/stayman/", "notes/symbol/", "auction/1N-2C/"]
    assert found(client, "passed") == ["auction/P-1N-2D/"]
    assert found(client, "thin slam") == ["examples/slam/"]


def test_a_row_for_several_calls_is_found_once_and_by_any_of_them(client, ours):
    assert found(client, "four cards 1nt") == ["auction/1N-2C-2H/"]
    assert found(client, "2s") == ["auction/1N-2C-2S/"]


def test_a_snippet_is_short_and_stays_text(client, ours):
    NoteFactory(notebook=ours, body="filler " * 200 + "<i>needle</i> " + "filler " * 200)
    snippet = re.search(r"<span>(… .*?needle.*?)</span></a>", get(client, "<i>needle").text)[1]
    assert "<mark>&lt;i&gt;needle</mark>" in snippet
    assert len(unescape(snippet)) < 200


def test_an_edit_is_found_at_once(client, ours):
    assert found(client, "lebensohl") == []
    NoteFactory(notebook=ours, slug="new", body="Lebensohl")
    assert found(client, "lebensohl") == ["notes/new/"]


def test_every_match_can_be_reached(client, ours):
    for _ in range(45):
        NoteFactory(notebook=ours, body="Common")
    assert "All 45 notes" in get(client, "common").text
    pages = [found(client, "common", page=page, **{"in": "notes"}) for page in (1, 2)]
    assert len({*pages[0], *pages[1]}) == 45


def test_an_auction_or_a_shape_jumps_to_its_page_but_is_only_offered_while_typing(
    client, strong_club
):
    for query, page in [("1♣ 1NT", "auction/1C-1N/"), ("5431", "shapes/?q=5431")]:
        url = f"/s/strong-club/{page}"
        assert get(client, query, "strong-club").url == url
        assert f'search-offer" href="{url}"' in get(client, query, "strong-club", stay=1).text
    single = get(client, "1c", "strong-club").text
    assert single.index('href="/s/strong-club/auction/1C/"') < single.index('"search-hit"')
    assert get(client, "1c 1n relay", "strong-club").status_code == 200


@pytest.mark.parametrize(("query", "cause"), [("a" * 301, "at most 300"), ("a\0b", "NUL")])
def test_an_over_long_query_or_a_nul_is_refused(client, ours, query, cause):
    response = get(client, query)
    assert response.status_code == 400
    assert cause in text_of(response)


def finds(query, text):
    return all(term.search(fold(text)) for term in read_terms(query))


@pytest.mark.parametrize(
    "spellings",
    [
        ["cue-bid", "cue bid", "cuebid", "Cue–Bid", "cue\u2011bid"],
        ["keycard", "key card", "key-card"],
        ["take-out", "takeout", "take out"],
        ["pre-empt", "preempt", "pre empt"],
        ["partner's", "partner’s", "partners", "partnerʼs"],
        ["5-card", "5 card", "5card"],
        ["two-over-one", "two over one", "twooverone"],
        ["1NT-opening", "1n opening"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_joined_hyphened_and_separate_words_find_each_other(spellings):
    assert [(q, t) for q in spellings for t in spellings if not finds(q, f"A {t} here")] == []


def test_a_joined_word_finds_longer_forms_and_marks_both_halves():
    assert finds("cuebid", "cue bidding")
    assert finds("cue - bid", "cuebid")
    assert finds("preempt", "pre-emptive")
    assert marked("Two key cards", read_terms("keycard")) == "Two <mark>key card</mark>s"


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("there", "the relay"),
        ("away", "a way"),
        ("stop", "has top honours"),
        ("15-17", "15 17"),
        ("1517", "15-17"),
        ("1c-1h", "1♣ 1♥"),
    ],
)
def test_what_only_stands_side_by_side_is_not_one_word(query, text):
    assert not finds(query, text)


def test_a_long_run_of_joined_words_does_not_stall_a_search():
    assert not finds("aaaa-" * 59 + "b", "aaaa-" * 200)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "1♦ is lower than 1♠") for typed in ("1S-1D", "1♠ 1♦", "1!s p 1!d", "1sp1d")),
        ("1s1d", "1♦ is lower than 1♠"),
        ("1 spade 1 diamond", "1♦ is lower than 1♠"),
        ("1N-(1H)", "1♥ is lower than 1NT"),
        ("1C 1C", "already been bid"),
        ("1NT-redouble", "needs an opponent's double"),
        ("1C-8D", "the levels run from 1 to 7"),
    ],
)
def test_an_illegal_auction_gets_its_cause_in_either_search(client, ours, typed, cause):
    assert cause in text_of(get(client, typed))
    assert cause in text_of(client.get("/search/", {"q": typed}))


@pytest.mark.parametrize(
    "typed",
    [
        *("double", "redouble", "x", "xx", "dbl", "pass double", "double 1NT", "1NT redouble"),
        *("5 hearts 4 spades", "1NT 15-17", "1H 3rd", "1S 1D overcall", "8 clubs", "app", "2M"),
    ],
)
def test_ordinary_words_are_not_taken_for_an_illegal_auction(typed):
    assert auction_fault(typed, has_matches=False) == ""


def test_a_call_is_shown_once_by_its_summary_and_found_by_each_rows_own_words(client, ours):
    rows = "1S = Dustbin {hcp 6-7}\n1S = Wastebasket, " + "and so on " * 9 + "heap {hcp 8-9}"
    NoteFactory(notebook=ours, body=f"```bids\n1H-\n{rows}\n```")
    summary = text_of(client.get("/s/ours/search/", {"q": "1H-1S", "stay": 1}))
    summary = re.search("→ (.*?) Meanings", summary)[1]
    assert found(client, "1h-1s", stay=1) == ["auction/1H-1S/"]
    assert "heap" not in summary
    assert f"{summary} In the table: Wastebasket" in text_of(get(client, "heap"))
    assert "In the table" not in text_of(get(client, "stayman"))
