from playwright.sync_api import expect

from explorer.models import ShareLink
from tests.browser.tools import check_page
from tests.factories import NoteFactory


def test_results_come_while_typing_and_enter_opens_an_auction(site, phone):
    phone.goto(f"{site}/s/strong-club/search/")
    box = phone.get_by_role("searchbox")
    box.press_sequentially("zoom 3n")
    expect(phone.locator(".search-hit mark", has_text="3NT").first).to_be_visible()
    expect(box).to_be_focused()
    check_page(phone)
    box.fill("1c 1n")
    expect(phone.locator(".search-hit").first).to_contain_text("Explore 1♣-1NT")
    box.press("Enter")
    expect(phone).to_have_url(f"{site}/s/strong-club/auction/1C-1N/")
    phone.go_back()
    expect(phone.locator(".search-offer")).to_be_visible()


def test_the_home_page_searches_and_leads_back_while_a_share_link_lasts(site, phone):
    note = NoteFactory(notebook__name="Secret club", title="Zebra")
    link = ShareLink.objects.create(notebook=note.notebook, label="Coach")
    phone.goto(f"{site}{note.get_absolute_url()}?key={link.token}")
    assert link.token not in phone.evaluate("JSON.stringify(localStorage)")
    phone.goto(site)
    expect(phone.locator("#last-place")).to_contain_text("Secret club")
    phone.get_by_role("searchbox").fill("lebensohl")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name="Wbridge5")).to_be_visible()
    link.delete()
    with phone.expect_response("**/last-place/*"):
        phone.go_back()
    expect(phone.locator("#last-place")).to_be_hidden()
