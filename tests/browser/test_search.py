from playwright.sync_api import expect

from tests.browser.tools import check_page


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
