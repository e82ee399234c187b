"""A double click or a double tap acts once, however soon its first half is answered."""

import re
import time

import pytest
from playwright.sync_api import expect

from conventions.auction import WEST
from explorer.models import TableBoard
from tests.browser.tools import hold, middle, press, until
from tests.together import Player, small_system, table_in

SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"
DRILL = "/s/strong-club/practice/bid/1C/?east=6.KQT32.T63.KQ94&to=shape&drill=relay"


def expect_calls(page, count):
    expect(page.locator(".calls td .card:not(.blank)")).to_have_count(count)
    page.wait_for_load_state()


def pages_asked_for(page):
    asked = []
    page.on("request", lambda request: request.is_navigation_request() and asked.append(request))
    return asked


def test_a_double_click_on_a_call_plays_one_round_and_a_quick_click_plays_on(site, page):
    page.goto(f"{site}/s/strong-club/auction/1C-1N/")
    asked = pages_asked_for(page)
    point = middle(page.locator('a.make[href$="/1C-1N-2C-2D/"]'))
    press(page, point, 1)
    expect_calls(page, 4)
    press(page, point, 2)
    press(page, point, 1)
    expect_calls(page, 6)
    assert len(asked) == 2


def test_undo_takes_back_one_call_for_a_double_click_and_one_for_each_enter(site, page):
    page.goto(f"{site}/s/strong-club/auction/{SHAPE}/")
    point = middle(page.locator("#undo"))
    press(page, point, 1)
    expect_calls(page, 7)
    press(page, middle(page.locator("#undo")), 2)
    page.locator("#undo").focus()
    for left in (6, 5):
        page.keyboard.press("Enter")
        expect_calls(page, left)


def test_a_double_click_on_deal_deals_once_while_the_server_is_slow(site, page):
    page.goto(f"{site}/s/strong-club/auction/1C-1N/")
    deals = hold(page, "**/deal/**")
    point = middle(page.get_by_role("link", name="Deal", exact=True))
    press(page, point, 1)
    until(page, lambda: deals)
    press(page, point, 2)
    deals[0].continue_()
    expect(page).to_have_url(re.compile("west="))
    assert len(deals) == 1


@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 390, "height": 844})
def test_a_double_tap_does_not_answer_the_next_question(site, page):
    page.goto(site + DRILL)
    screen = page.context.new_cdp_session(page)
    start = time.time() + 60  # Ahead of the clock, as a page has no time before its own start.

    def tap(point, seconds):
        """Stamped with its own time, so that a slow machine does not spread the taps out."""
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + seconds}
            screen.send("Input.dispatchTouchEvent", touch)

    asked, point = pages_asked_for(page), middle(page.get_by_role("button", name="2♠"))
    tap(point, 0)
    expect(page.locator(".verdict")).to_be_visible()
    expect_calls(page, 3)
    tap(point, 0.45)
    tap(middle(page.get_by_role("button", name="2♦")), 2)
    expect(page.locator(".verdict.success")).to_contain_text("Right. 2♦")
    assert [request.method for request in asked].count("POST") == 2


@pytest.mark.browser_context_args(has_touch=True)
def test_a_quick_tap_on_a_page_that_is_not_drawn_yet_does_nothing(site, page):
    page.add_init_script("requestAnimationFrame = () => {}")
    page.goto(f"{site}/s/strong-club/auction/{SHAPE}/")
    undo = page.locator("#undo").bounding_box()
    page.evaluate("thisTab.set('click', {x: 900, y: 900, time: Date.now() + 60_000})")
    page.evaluate("addEventListener('click', () => { window.acted = true; })")
    page.touchscreen.tap(undo["x"] + 5, undo["y"] + 5)
    assert page.evaluate("[byFinger, window.acted]") == [True, None]
    expect_calls(page, 8)


def test_a_second_answer_is_dropped_while_the_first_is_on_its_way(site, page):
    page.goto(site + DRILL)
    answers = hold(page, "**/practice/bid/**")
    page.keyboard.type("1n")
    until(page, lambda: answers)
    page.keyboard.type("1h")
    answers[0].continue_()
    expect(page.locator(".verdict.success")).to_contain_text("Right. 1NT")


def test_a_second_tap_does_not_answer_the_systems_reply(live_server, transactional_db, phone):
    (place,) = table_in(small_system(), seats=(WEST,))
    phone.clock.install()
    phone.goto(f"{live_server.url}{Player(place).url}1/")
    phone.clock.pause_at(time.time() + 60)
    phone.locator("button[value='1N']").click()
    expect_calls(phone, 2)
    reply = phone.locator("button[value='2S']")
    press(phone, middle(phone.locator("button[value='2D']")), 1)  # Too slow to be a double click.
    phone.clock.resume()
    reply.click()
    expect_calls(phone, 4)
    assert TableBoard.objects.get().calls == "1N P 2C P 2S P 4S P"
