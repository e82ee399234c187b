import re

import pytest

from explorer.models import Notebook, ShareLink
from explorer.notebooks.compiled import is_compiled
from tests.factories import ExampleFactory, MemberFactory, NotebookFactory, NoteFactory
from tests.pages import text_of

TABLE = "```bids\n1C = Strong\n  1D = Negative\n  1N = Zebra\n1N = Flat\n  2C = A\n  2D = B\n```"


@pytest.fixture
def ours(db):
    notebook = NotebookFactory(slug="ours", name="Our club")
    NoteFactory(notebook=notebook, slug="page", title="Openings", body=TABLE, auction="1N-2D")
    ExampleFactory(notebook=notebook, slug="slam", title="A slam", auction="1C-1N")
    return notebook


@pytest.fixture
def member(client, ours):
    member = MemberFactory(notebook=ours)
    client.force_login(member.user)
    return member


def last(client, address):
    return client.get("/last-place/", {"at": address})


def test_auctions_to_try_come_from_examples_then_pinned_notes_then_tables(client, member):
    response = client.get("/")
    tried = re.findall(r'place" href="/s/ours/auction/(.*?)/"', response.text)
    assert tried == ["1C-1N", "1N-2D", "1C-1D"]
    assert "1♣-1NT Our club Zebra" in text_of(response)
    client.logout()
    assert not re.search("ours|Our club|Zebra", client.get("/").text)


def test_the_home_page_of_many_systems_lists_some_and_compiles_a_few(client, db):
    slugs = [f"many-{n}" for n in range(40)]
    Notebook.objects.bulk_create(Notebook(slug=slug, name=slug, public=True) for slug in slugs)
    pages = [client.get("/", {"page": page}).text for page in (1, 2)]
    assert [page.count('class="tile"') for page in pages] == [30, 10]
    assert sum(map(is_compiled, slugs)) <= 4


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/s/ours/auction/1C-1N/?vul=we", "1♣-1NT Our club Zebra"),
        ("/s/ours/notes/page/", "Openings Our club"),
        ("/s/ours/examples/slam/", "A slam Our club"),
    ],
)
def test_the_last_place_is_named_only_while_it_may_be_read(client, member, address, words):
    response = last(client, address)
    assert words in text_of(response)
    assert f'href="{address}"' in response.text
    assert "no-store" in response["Cache-Control"]
    client.logout()
    assert last(client, address).text == ""


def test_the_last_place_goes_with_a_revoked_link_and_never_holds_its_key(client, ours):
    link = ShareLink.objects.create(notebook=ours, label="Coach")
    address = f"/s/ours/auction/1C/?key={link.token}"
    client.get(address)
    assert 'href="/s/ours/auction/1C/"' in last(client, address).text
    link.delete()
    assert last(client, address).text == ""


@pytest.mark.parametrize(
    "address",
    [
        *("", "/", "//example.org/", "/s/gone/auction/1C/", "/s/ours/notes/gone/", "/s/\0/"),
        *("/s/ours/auction/1S-1D/", "/s/ours/auction/1C/?west=?", "/s/ours/members/"),
    ],
)
def test_an_address_that_is_no_place_gives_nothing(client, member, address):
    response = last(client, address)
    assert (response.status_code, response.text) == (200, "")


def test_a_members_own_systems_come_before_the_auctions_to_try(client, member):
    NotebookFactory(name="Another pair", public=True)
    in_order = "Your systems Our club .* Try an auction .* Other systems .*Another pair"
    assert re.search(in_order, text_of(client.get("/")))
