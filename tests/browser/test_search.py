from playwright.sync_api import expect


def test_results_come_while_typing_and_enter_opens_an_auction(site, screen, check_page):
    screen.goto(f"{site}/s/strong-club/search/")
    box = screen.get_by_role("searchbox")
    box.press_sequentially("zoom 3n")
    expect(screen.locator(".search-hit mark", has_text="3NT").first).to_be_visible()
    expect(box).to_be_focused()
    check_page(screen)
    box.fill("1c 1n")
    expect(screen.locator(".search-hit").first).to_contain_text("Explore 1♣-1NT")
    box.press("Enter")
    expect(screen).to_have_url(f"{site}/s/strong-club/auction/1C-1N/")
    screen.go_back()
    expect(screen.locator(".search-offer")).to_be_visible()
