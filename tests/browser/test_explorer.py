import re

import pytest
from playwright.sync_api import expect

from tests.browser.tools import check_page, open_pane

WORKED = ["1C", "1N", "2C-2D", "2H-2N", "3C-3D", "3H-3S", "4C-5D"]


def url_of(site, calls):
    return f"{site}/s/strong-club/auction/{calls}{'/' if calls else ''}"


def make(page, calls):
    page.locator(f'.tree a.make[href$="/{calls}/"]').click()
    expect(page).to_have_url(re.compile(f"/{calls}/$"))


def test_clicking_from_1c_to_a_denial_cue_bid_and_back(site, phone):
    phone.goto(url_of(site, ""))
    path = ["-".join(WORKED[: n + 1]) for n in range(len(WORKED))]
    for calls in path:
        make(phone, calls)
    expect(phone.locator(".shown")).to_contain_text("1=5=3=4")
    expect(phone.locator(".calls")).to_contain_text("no ♦Q")

    for calls in reversed(path[:-1]):
        phone.go_back()
        expect(phone.locator(".calls a")).to_have_count(calls.count("-") + 1)
        expect(phone.locator(".masthead")).to_have_count(1)
    phone.go_forward()
    expect(phone).to_have_title(re.compile("^1♣-1NT: Hearts"))


def test_the_tree_opens_in_place_to_any_depth(site, phone):
    phone.goto(url_of(site, "1C"))
    for calls in ("-".join(WORKED[: n + 1]) for n in range(1, len(WORKED))):
        phone.locator(f'a.arrow[href$="/{calls}/"]').click()
        expect(phone.locator(f'a.arrow[href$="/{calls}/"]')).to_have_attribute(
            "aria-expanded", "true"
        )
    assert phone.url == url_of(site, "1C")
    check_page(phone)
    make(phone, "-".join(WORKED))


def test_the_arrow_keys_walk_the_tree_and_undo(site, page):
    page.goto(url_of(site, "1C"))
    for key in ("Tab", "Enter", "ArrowDown", "ArrowDown", "ArrowRight"):  # By the skip link.
        page.keyboard.press(key)
    expect(page.locator('a.make[href$="/1C-1H-1S/"]')).to_be_visible()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(url_of(site, "1C-1H-1S-1N"))
    expect(page.locator("a.make").first).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(url_of(site, "1C-1H-1S"))


def test_the_bidding_box_enters_an_opponents_call(site, screen):
    screen.goto(url_of(site, "1C-1N"))
    open_pane(screen, "Box")
    screen.get_by_role("link", name="They call").click()
    screen.locator('.keys a[href$="(2S)/"]').click()
    expect(screen.locator(".tree")).to_contain_text("Their 2♠ ends the relay")
    expect(screen.locator(".shown")).to_contain_text("4–7")


def test_a_copied_link_opens_the_same_page_without_javascript(site, screen, browser):
    screen.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen.goto(url_of(site, ""))
    open_pane(screen, "Box")
    screen.get_by_label("Type or paste an auction").fill("1♣ - 1NT\n2♣ - 2♦")
    screen.keyboard.press("Enter")
    expect(screen).to_have_url(url_of(site, "1C-1N-2C-2D"))
    screen.get_by_text("Copy link").click()
    expect(screen.get_by_role("status")).to_contain_text(
        "Copied. Anyone can open it. This address works only on this computer"
    )

    with browser.new_context(java_script_enabled=False) as partner:
        page = partner.new_page()
        page.goto(screen.evaluate("navigator.clipboard.readText()"))
        make(page, "1C-1N-2C-2D-2H-3D")
        expect(page.locator(".shown")).to_contain_text("3=5=1=4")


def test_a_failed_request_is_visible(site, page):
    page.goto(url_of(site, "1C"))
    page.get_by_label("Type or paste an auction").fill("1S 1D")
    page.keyboard.press("Enter")
    expect(page.locator(".error")).to_contain_text("1♦ is lower than 1♠")

    page.goto(url_of(site, "1C"))
    page.route("**/branch/**", lambda route: route.fulfill(status=502))
    page.locator("a.arrow").first.click()
    expect(page.locator("#toast")).to_contain_text("502")
    page.route("**/branch/**", lambda route: route.abort())
    page.locator("a.arrow").first.click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")


def test_every_page_is_accessible(site, phone):
    pages = [f"auction/{'-'.join(WORKED)}/", "auction/1C-(X)-1N/", "tree/1C-2D/?open=all", "notes/"]
    pages += ["notes/zoom-past-3nt/", "examples/?through=1C-1N", "shapes/?q=4441", "auction/8C/"]
    tables = ["/s/wbridge5/auction/1N-(2H)-2N/?vul=we", "/s/wbridge5/notes/garbage-stayman/"]
    for path in ["/", *tables, *(f"/s/strong-club/{page}" for page in pages)]:
        phone.goto(site + path)
        check_page(phone, phone_scheme="dark")  # Each scheme at one width keeps this quick.


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_suit_colours_keep_their_contrast(site, page, scheme):
    """axe skips a lone suit symbol, so the colours are checked directly."""
    page.emulate_media(color_scheme=scheme)
    page.goto(site)
    read = "name => getComputedStyle(document.body).getPropertyValue('--' + name)"
    for suit in ("spades", "hearts", "diamonds", "clubs"):
        for ground in ("page", "surface", "surface-2", "accent-soft", "warn-soft", "bad-soft"):
            dark, light = sorted(luminance(page.evaluate(read, name)) for name in (suit, ground))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (suit, ground)
