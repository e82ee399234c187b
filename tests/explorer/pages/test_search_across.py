import pytest

from explorer.models import ShareLink
from explorer.notebooks.compiled import is_compiled
from explorer.pages import search_across
from tests.factories import MemberFactory, NotebookFactory, NoteFactory
from tests.pages import text_of


def system(slug, body="Lebensohl", public=True):
    notebook = NotebookFactory(slug=slug, name=slug.capitalize(), public=public)
    NoteFactory(notebook=notebook, slug="page", body=body)
    return notebook


@pytest.fixture(autouse=True)
def plain(db, monkeypatch):
    monkeypatch.setattr(search_across, "SECONDS", 60)
    return system("plain", "Nothing much")


@pytest.mark.parametrize("url", ["/search/", "/s/plain/search/"])
def test_a_search_points_only_to_systems_that_the_visitor_may_read(client, url):
    system("open")
    member = MemberFactory(notebook=system("secret", public=False))
    response = client.get(url, {"q": "lebensohl"})
    assert "/s/open/notes/page/" in response.text
    assert "secret" not in response.text.lower()
    assert "could be searched" not in response.text
    client.force_login(member.user)
    response = client.get(url, {"q": "lebensohl"})
    assert "/s/secret/notes/page/" in response.text
    assert "private" in response["Cache-Control"]


def test_a_share_links_key_is_in_no_pointer(client):
    system("open")
    link = ShareLink.objects.create(notebook=system("shared", "Other", public=False), label="Coach")
    page = client.get("/s/shared/search/", {"q": "lebensohl", "key": link.token}).text
    assert "/s/open/notes/page/" in page
    assert link.token not in page


def test_a_search_that_finds_something_opens_no_other_system(client):
    system("unopened", "Nothing at all")
    assert "1 match" in text_of(client.get("/s/plain/search/", {"q": "nothing"}))
    assert not is_compiled("unopened")


def test_an_auction_is_offered_in_each_system_that_has_an_agreement(client):
    system("natural", "```bids\n1N-\n2C = Stayman\n```")
    page = text_of(client.get("/search/", {"q": "1n p 2c"}))
    assert "Natural Explore 1NT-2♣ → Stayman" in page
    assert "Plain" not in page


@pytest.mark.parametrize(("limit", "value"), [("MOST_SYSTEMS", 1), ("SECONDS", 0)])
def test_a_search_that_stops_early_says_so_and_can_go_on(client, monkeypatch, limit, value):
    monkeypatch.setattr(search_across, limit, value)
    system(later := f"z-{value}")
    system("first")
    response = client.get("/search/", {"q": "lebensohl"})
    assert "Only the first 1 of 3 systems" in text_of(response)
    assert "from=1" in response.text
    pointing = client.get("/s/plain/search/", {"q": "lebensohl"})
    assert "Only the first 1 of 2 other systems" in text_of(pointing)
    assert not is_compiled(later)
    assert f"/s/{later}/notes/" in client.get("/search/", {"q": "lebensohl", "from": 2}).text


@pytest.mark.parametrize("start", ["-1", "x", "²", "9" * 5000], ids=lambda start: start[:3])
def test_a_start_that_is_no_system_searches_from_the_first(client, start):
    assert "1 match" in text_of(client.get("/search/", {"q": "nothing", "from": start}))


def test_a_large_system_is_not_compiled_in_passing(client, monkeypatch):
    monkeypatch.setattr(search_across, "LARGE", 20)
    system("bulky", "Lebensohl " * 3)
    client.get("/")
    assert "the others: Search Bulky" in text_of(client.get("/search/", {"q": "lebensohl"}))
    assert not is_compiled("bulky")
    client.get("/s/bulky/auction/")
    assert "/s/bulky/notes/page/" in client.get("/search/", {"q": "lebensohl"}).text
