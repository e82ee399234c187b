import re

from playwright.sync_api import expect

from tests.browser.tools import check_page, open_pane

LONG = "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-5D"
HANDS = "?west=AK43.A4.AKQ2.A32&east=2.KQJ32.J54.KQ54"
SMALL_PHONE = {"width": 390, "height": 664}  # What a browser's own bars leave.
LONGEST = "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-4D-4H-4S-4N-5C-5D-5H-5S-5N"
CONTESTED = "1C-(X)-1N-2C-2D-2H-2N-3C-3D-3H-3S"
MISFITS = "?west=AK32.K4.AQ32.K32&east=Q.AQJ32.K54.J654"  # East has too much for 3♠.


def all_in_view(cards, count):
    expect(cards).to_have_count(count)
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=1)


def test_a_long_auction_and_the_next_calls_share_the_first_screen(site, phone):
    phone.set_viewport_size(SMALL_PHONE)
    for calls in (LONGEST, CONTESTED):
        phone.goto(f"{site}/s/strong-club/auction/{calls}/{MISFITS}")
        boxes = phone.locator(".calls a").evaluate_all(
            "links => links.map(link => link.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == len(calls.split("-"))
        assert all(box["top"] >= 0 and min(box["width"], box["height"]) >= 44 for box in boxes)
        all_in_view(phone.locator(".hand, .error"), 3)
        first = phone.locator(".next .make").first.bounding_box()
        assert first["y"] + 44 <= phone.locator(".panes").bounding_box()["y"]


def test_a_question_shows_its_whole_auction_and_no_meaning_until_it_is_answered(site, phone):
    phone.set_viewport_size(SMALL_PHONE)
    calls = "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D"
    phone.goto(f"{site}/s/strong-club/practice/read/{calls}/?west=AKQ2.J4.AKJ5.832&part=honours")
    all_in_view(phone.locator(".calls .card:not(.blank)"), 12)
    expect(phone.locator(".calls a, .gloss")).to_have_count(0)
    phone.get_by_role("button", name="Check").click()
    phone.locator(".calls").get_by_role("link", name="3♦").press("Enter")
    expect(phone.get_by_role("dialog")).to_contain_text("1=5=3=4")


def test_a_past_call_shows_its_meaning_and_keeps_the_auction(site, phone):
    url = f"{site}/s/strong-club/auction/{LONG}/"
    phone.goto(url)
    title = phone.title()
    phone.locator('.calls a[href$="/1C-1N/"]').click()
    dialog = phone.get_by_role("dialog")
    expect(dialog).to_contain_text("Hearts")
    assert (phone.url, phone.title()) == (url, title)
    check_page(phone)
    phone.keyboard.press("Escape")
    phone.locator('.calls a[href$="/1C/"]').press("Enter")
    expect(dialog).to_contain_text("16+ HCP")
    dialog.get_by_role("link", name="Go back to this call").press("Enter")
    expect(phone).to_have_url(re.compile("/1C/$"))
    phone.go_back()
    expect(dialog).to_be_hidden()


def test_each_pane_is_one_tap_away_and_stays_while_it_is_used(site, phone):
    phone.goto(f"{site}/s/strong-club/auction/1C-1N/")
    panels = {"Hands": ".holding", "Shown": ".shown", "About": ".note", "Next": ".next"}
    for name, panel in (panels | {"Box": ".box"}).items():
        expect(phone.locator(panel)).to_be_visible(visible=False)
        open_pane(phone, name)
        expect(phone.locator(panel)).to_be_in_viewport()
    phone.locator('.keys a[href$="-7C/"]').click()
    expect(phone).to_have_url(re.compile("-7C/$"))
    expect(phone.locator(".box")).to_be_visible()
    phone.reload()
    expect(phone.locator(".box")).to_be_visible()
    open_pane(phone, "Hands")
    phone.go_back()
    expect(phone.locator(".box")).to_be_visible()
    phone.go_forward()
    expect(phone.get_by_role("radio", name="Hands")).to_be_checked()


def test_arrow_keys_outside_the_tree_leave_the_auction_alone(site, page):
    url = f"{site}/s/strong-club/auction/1C-1N/"
    page.goto(url)
    page.evaluate("addEventListener('keydown', (e) => { window.taken = e.defaultPrevented })")
    page.keyboard.press("ArrowLeft")
    assert page.evaluate("window.taken") is False
    assert page.url == url


def test_the_keyboard_keeps_its_place_and_escape_closes_a_menu(site, page):
    page.goto(f"{site}/s/strong-club/auction/1C/")
    page.get_by_role("link", name="They call").press("Enter")
    expect(page).to_have_url(re.compile("box=theirs"))
    expect(page.get_by_role("link", name="They call")).to_be_focused()
    page.locator('.keys a[href$="(1S)/"]').press("Enter")
    expect(page).to_have_url(re.compile(r"\(1S\)/$"))
    expect(page.locator(".keys a").first).to_be_focused()

    page.goto(f"{site}/s/strong-club/auction/1C-1H/{HANDS}")
    page.get_by_role("link", name="Make that call").press("Enter")
    expect(page).to_have_url(re.compile("/1C-1N/"))
    expect(page.locator(".make").first).to_be_focused()

    menu = page.locator(".system-menu summary")
    menu.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Print or download")).to_be_hidden()
    expect(menu).to_be_focused()


def test_practising_from_here_and_the_contract_are_on_the_first_screen(site, phone):
    phone.goto(f"{site}/s/strong-club/auction/")
    all_in_view(phone.locator(".drill-here a"), 2)
    phone.goto(f"{site}/s/strong-club/auction/1N-3N-P/")
    open_pane(phone, "Hands")
    expect(phone.get_by_text("3NT by West", exact=True)).to_be_in_viewport()
