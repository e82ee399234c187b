"""Two browsers bid a set on a real server, which has PostgreSQL under `make test-postgres`."""

import pytest
from playwright.sync_api import expect

from conventions.formats.pbn import read_pbn
from tests.browser.tools import PHONE, check_page, hold, middle, press, until
from tests.together import HANDS, calls

# The dealer has a strong notrump, and partner a game raise with four spades.
CARDS = " ".join(HANDS.values())
PBN = "\n".join(
    f'[Board "{number}"]\n[Dealer "{seat}"]\n[Vulnerable "None"]\n[Deal "{seat}:{CARDS}"]\n'
    for number, seat in [(1, "W"), (2, "E")]
)


@pytest.fixture
def phones(browser, launch_browser):
    """A page in each of two browsers."""
    other, faults = launch_browser(), []
    pages = [each.new_context(viewport=PHONE).new_page() for each in (browser, other)]
    for page in pages:
        page.on("pageerror", lambda error: faults.append(error))
    yield pages
    pages[0].context.close()
    other.close()
    assert not faults


def sit_down(server, phones):
    """One starts the set, and the other follows the link. Returns them as West and East."""
    starter, partner = phones
    starter.goto(f"{server.url}/s/wbridge5/practice/")
    starter.get_by_role("link", name="Bid together").click()
    starter.get_by_role("radio", name="A file").check()
    upload = {"name": "club.pbn", "mimeType": "text/plain", "buffer": PBN.encode()}
    starter.get_by_label("A PBN or LIN file").set_input_files(upload)
    starter.get_by_label("We hold").select_option(label="East–West")
    starter.get_by_role("button", name="Deal the boards").click()
    partner.goto(starter.get_by_label("Partner’s link").input_value())
    partner.get_by_label("Your name").fill("Kay")
    partner.get_by_role("button", name="Take your seat").click()
    expect(starter.get_by_text("opposite Kay")).to_be_visible()
    sits_west = starter.get_by_text("You sit West").is_visible()
    for page in phones:
        go_to_board(page, 1)
    return phones if sits_west else phones[::-1]


def go_to_board(page, number):
    page.locator(f"#chip-{number}").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"Board {number}")


def key(page, slug):
    return page.locator(f"button[value='{slug}']")


def call(page, slug):
    key(page, slug).press("Enter")
    expect(page.locator("form.ask")).to_have_count(0)


def expect_calls(page, shown):
    expect(page.locator("#board .calls td .card:not(.blank)")).to_have_text(shown.split())


def test_a_pair_bids_a_set_to_its_summary(new_site, phones):
    with new_site().serving() as server:
        west, east = sit_down(server, phones)
        expect(west.locator(".hand")).to_have_count(1)
        check_page(west)
        call(west, "1S")
        expect_calls(east, "1♠")
        west.get_by_role("button", name="Take back").click()
        expect_calls(east, "")
        for page, slug in zip([west, east] * 3, ["1N", "2C", "2S", "4S", "P"], strict=False):
            call(page, slug)
        for page in (west, east):
            expect(page.locator("#result-title")).to_contain_text("4♠")
            expect(page.locator(".review-deal .hand")).to_have_count(4)
        east.get_by_label("Your comment").fill("<b>Flat</b> & easy")
        east.get_by_role("button", name="Send").click()
        expect(west.locator(".comment-text")).to_have_text("<b>Flat</b> & easy")
        check_page(west, "dark")

        # East now has the strong notrump, and opens something else.
        for page in (west, east):
            go_to_board(page, 2)
        call(east, "2H")
        call(west, "P")
        expect(east.locator(".mark-departs")).to_contain_text("The notes call 1NT")
        west.get_by_role("link", name="Summary", exact=True).click()
        expect(west.locator(".set-summary tbody tr")).to_have_count(2)
        check_page(west)
        with west.expect_download() as download:
            west.get_by_role("link", name="Download as PBN").click()
        assert [board.calls for board in read_pbn(download.value.path().read_text("utf-8"))] == [
            calls("1N P 2C P 2S P 4S P P P"),
            calls("2H P P P"),
        ]


def test_no_mishap_loses_repeats_or_misplaces_a_call(new_site, phones):
    site = new_site()
    with site.serving() as server:
        west, east = sit_down(server, phones)
        stale = west.context.new_page()
        stale.route("**/news/*", lambda route: route.fulfill(status=204))
        stale.goto(west.url)
        point = middle(key(west, "1N"))
        press(west, point, 1), press(west, point, 2)
        expect_calls(east, "1NT")

        east.context.set_offline(True)
        key(east, "2C").press("Enter")
        expect(east.get_by_text("may not have gone through")).to_be_visible()
        east.context.set_offline(False)
        call(east, "2C")
        expect_calls(west, "1NT 2♣")

        key(stale, "2H").press("Enter")
        expect(stale.get_by_text("was not made")).to_be_visible()
        expect_calls(stale, "1NT 2♣")

        # The call arrives, and its answer is lost.
        held = hold(west, west.url)
        key(west, "2S").press("Enter")
        until(west, lambda: held)
        held[0].fetch(), held[0].abort()
        expect_calls(west, "1NT 2♣ 2♠")
        expect(west.get_by_text("may not have gone through")).to_have_count(0)
        west.unroute(west.url)
        server.process.kill()
    expect(west.locator("#toast")).to_contain_text("cannot be reached")
    with site.serving(server.port):
        call(east, "4S")
        expect_calls(west, "1NT 2♣ 2♠ 4♠")
        expect(west.locator("#toast")).to_be_empty()
        west.reload()
        expect_calls(west, "1NT 2♣ 2♠ 4♠")
