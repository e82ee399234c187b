"""The page is always that of the address bar, and Back returns to it as it was left."""

import re

import pytest
from playwright.sync_api import expect

from explorer.models import Role
from tests.browser.tools import hold, until
from tests.factories import PASSWORD, MemberFactory, NoteFactory

AUCTION = "/s/strong-club/auction/"


def call(page, calls):
    return page.locator(f'.tree a.make[href$="/{calls}/"]')


def expect_auction(page, calls, title):
    expect(page).to_have_title(re.compile(f"^{title}:"))
    assert page.evaluate("location.pathname") == f"{AUCTION}{calls}/"


def back(page):
    page.go_back(wait_until="commit")  # A page that was kept does not load again.


def history_buttons(page):
    """Goes so many pages back from this one. Playwright's own Back minds a page that is loading."""
    browser = page.context.new_cdp_session(page)
    entries = browser.send("Page.getNavigationHistory")["entries"]
    return lambda steps: browser.send(
        "Page.navigateToHistoryEntry", {"entryId": entries[-1 - steps]["id"]}
    )


def expect_scroll(page, place):
    until(page, lambda: page.evaluate("scrollY") == place)


def test_back_and_forward_show_no_wrong_page_while_the_server_is_dead(site, tab):
    tab.goto(f"{site}{AUCTION}1C/")
    call(tab, "1C-1H").click()
    expect_auction(tab, "1C-1H", "1♣-1♥")
    tab.route("**/s/**", lambda route: route.abort())
    with tab.expect_event("framenavigated"):
        tab.evaluate("history.back()")
    # It is the page that was kept, or the browser's own word that the server is out of reach.
    if not tab.url.startswith("chrome-error:"):
        expect(tab).to_have_title(re.compile("^1♣:"))
    tab.unroute_all()
    tab.go_forward(wait_until="commit")
    expect_auction(tab, "1C-1H", "1♣-1♥")


def test_the_last_of_two_presses_wins_when_the_first_is_answered_late(site, page):
    for calls in ("1C", "1C-1H", "1C-1H-1S"):
        page.goto(f"{site}{AUCTION}{calls}/")
    late = hold(page, "**/auction/1C-1H/")
    go_back = history_buttons(page)
    go_back(1)
    until(page, lambda: late)
    go_back(2)
    expect_auction(page, "1C", "1♣")
    late[0].fulfill(response=late[0].fetch())
    expect_auction(page, "1C", "1♣")


def test_back_wins_over_a_click_that_is_still_waiting(site, page):
    page.goto(f"{site}{AUCTION}1C/")
    call(page, "1C-1H").click()
    expect_auction(page, "1C-1H", "1♣-1♥")
    late, go_back = hold(page, "**/auction/1C-1H-1S/"), history_buttons(page)
    call(page, "1C-1H-1S").click(no_wait_after=True)
    until(page, lambda: late)
    go_back(1)
    expect_auction(page, "1C", "1♣")
    late[0].fulfill(response=late[0].fetch())
    expect_auction(page, "1C", "1♣")


def test_late_search_results_do_not_take_over_the_next_page(site, tab):
    tab.goto(f"{site}/s/strong-club/search/")
    late = hold(tab, re.compile("stay=1"))
    tab.get_by_role("searchbox").fill("1c 1n")
    until(tab, lambda: late)
    tab.keyboard.press("Enter")
    expect_auction(tab, "1C-1N", "1♣-1NT")
    late[0].fulfill(response=late[0].fetch())
    call(tab, "1C-1N-2C").click()
    expect_auction(tab, "1C-1N-2C", "1♣-1NT-2♣")
    expect(tab.locator(".search-hit")).to_have_count(0)


def test_late_odds_and_a_late_branch_do_not_land_on_the_next_page(site, page):
    late = hold(page, re.compile("/(odds|branch)/1N"))
    page.goto(f"{site}/s/gerber/auction/1N/")
    page.locator('a.arrow[href$="/1N-4C/"]').click()
    until(page, lambda: len(late) == 2)
    call(page, "1N-4C").click()
    expect(page).to_have_title(re.compile("^1NT-4♣:"))
    for route in late[:2]:
        route.fulfill(response=route.fetch())
    expect(call(page, "1N-4C-4H")).to_have_count(1)
    expect(page.locator(".estimate")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")


def test_back_and_a_reload_return_to_the_place_among_the_branches_that_were_opened(site, tab):
    tab.set_viewport_size({"width": 390, "height": 500})
    tab.goto(f"{site}/s/strong-club/tree/1C/")
    for calls in ("1C-2C", "1C-2C-2D-2H"):
        tab.locator(f'a.arrow[href$="/{calls}/"]').click()
    deep = tab.locator('.tree a.make[href*="/1C-2C-2D-2H-2S-"]').nth(2)
    deep.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = tab.evaluate("scrollY")
    assert place > 200
    deep.click()
    expect(tab.locator("#undo")).to_be_visible()
    back(tab)
    expect(deep).to_be_in_viewport()
    expect_scroll(tab, place)
    tab.reload()
    expect(deep).to_be_in_viewport()


def test_back_and_forward_return_to_the_place_on_a_long_page(site, page):
    page.set_viewport_size({"width": 390, "height": 400})
    page.goto(f"{site}/s/wbridge5/notes/")
    page.get_by_role("link", name="Garbage Stayman").evaluate("link => link.scrollIntoView()")
    in_contents = page.evaluate("scrollY")
    assert in_contents > 200
    page.get_by_role("link", name="Garbage Stayman").click()
    expect(page.locator(".pager")).to_be_visible()
    page.evaluate("scrollTo(0, 150)")
    back(page)
    expect(page.locator(".sections")).to_be_visible()
    expect_scroll(page, in_contents)
    page.go_forward(wait_until="commit")
    expect(page.locator(".pager")).to_be_visible()
    expect_scroll(page, 150)


def test_exact_rules_survive_a_click_and_a_switch_keeps_the_place(site, page):
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto(f"{site}{AUCTION}1C/")
    page.get_by_label("Exact rules").check()
    call(page, "1C-1N").click()
    expect_auction(page, "1C-1N", "1♣-1NT")
    expect(page.get_by_label("Exact rules")).to_be_checked()
    for name in ("They call", "Both"):
        switch = page.get_by_role("link", name=name, exact=True)
        switch.scroll_into_view_if_needed()
        place = page.evaluate("scrollY")
        assert place > 200
        switch.click()
        expect(switch).to_have_attribute("aria-current", "true")
        expect_scroll(page, place)


@pytest.fixture
def member(transactional_db):
    member = MemberFactory(notebook__slug="ours", role=Role.OWNER)
    NoteFactory(notebook=member.notebook, body="```bids\n1C = Zebra\n  1D = Okapi\n```")
    return member


def sign_in(page, member):
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill(member.user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".tree")).to_contain_text("Zebra")


def test_back_shows_no_private_page_after_signing_out(live_server, member, tab):
    tab.goto(f"{live_server.url}/s/ours/auction/")
    sign_in(tab, member)
    tab.locator(".menu.account summary").click()
    tab.get_by_role("button", name="Sign out").click()
    expect(tab.get_by_role("link", name="Sign in")).to_be_visible()
    tab.evaluate("history.back()")
    expect(tab.get_by_role("heading", name="Nothing here")).to_be_visible()


def test_after_a_sign_in_has_ended_signing_in_again_returns_to_the_call(live_server, member, page):
    page.goto(f"{live_server.url}/s/ours/auction/?vul=we")
    sign_in(page, member)
    page.context.clear_cookies()
    page.locator("a.arrow").click()
    expect(page.locator("#toast")).to_contain_text("sign-in has ended")
    page.locator("a.make").first.click()
    expect(page.get_by_role("heading", name="Nothing here")).to_be_visible()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill(member.user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".tree")).to_contain_text("Okapi")
    expect(page).to_have_url(f"{live_server.url}/s/ours/auction/1C/?vul=we")


def test_the_word_that_a_sign_in_has_ended_links_to_signing_in(live_server, member, page):
    page.goto(f"{live_server.url}/s/ours/auction/?vul=we")
    sign_in(page, member)
    page.context.clear_cookies()
    page.locator("a.arrow").click()
    page.locator("#toast").get_by_role("link", name="sign in again").click()
    expect(page).to_have_url(f"{live_server.url}/sign-in/?next=%2Fs%2Fours%2Fauction%2F%3Fvul%3Dwe")


def test_back_from_a_refused_form_shows_the_form(live_server, member, page):
    page.goto(f"{live_server.url}/s/ours/auction/")
    sign_in(page, member)
    page.goto(f"{live_server.url}/new/")
    page.get_by_label("Name:").fill("Our Acol")
    page.context.clear_cookies(name="auction_explorer_csrf")
    with page.expect_navigation() as refusal:
        page.get_by_role("button", name="Start it").click()
    assert refusal.value.status == 403
    page.go_back()
    expect(page.get_by_label("Name:")).to_have_value("Our Acol")


def test_a_busy_page_asks_again_by_itself(site, page):
    busy = {"status": 503, "headers": {"Refresh": "0"}, "content_type": "text/html", "body": "Busy"}
    page.goto(f"{site}{AUCTION}1C/")
    page.route("**/auction/1C-1H/", lambda route: route.fulfill(**busy), times=1)
    call(page, "1C-1H").click()
    expect_auction(page, "1C-1H", "1♣-1♥")
