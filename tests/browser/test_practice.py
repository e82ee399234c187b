import re

from playwright.sync_api import expect

from conventions.drills.rules import digest
from tests.browser.tools import check_page

SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"


def test_bidding_a_hand_by_thumb_and_by_keyboard(site, phone):
    phone.goto(f"{site}/s/strong-club/practice/bid/1C/?east=6.KQT32.T63.KQ94&to=shape&drill=relay")
    phone.get_by_role("button", name="1♥").click()
    expect(phone.locator(".verdict.error")).to_contain_text("1♥ promises")
    check_page(phone)
    for keys, said in (("2d", "2♦"), ("2n", "2NT"), ("3d", "3♦")):
        phone.keyboard.type(keys)
        expect(phone.locator(".verdict.success")).to_contain_text(f"Right. {said}")
    expect(phone.get_by_role("link", name="Next")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone).to_have_url(re.compile(r"/practice/bid/1C/\?west="))


def test_reading_partner(site, phone):
    phone.goto(f"{site}/s/strong-club/practice/read/{SHAPE}-3H-3N-4C-4D/?west=AKQ2.J4.AKJ5.832")
    phone.get_by_label("partner’s shape").fill("3514")
    phone.keyboard.press("Enter")
    expect(phone.locator(".verdict.error")).to_contain_text("1=5=3=4")
    phone.keyboard.type("3")
    expect(phone.locator(".verdict.success")).to_contain_text("3 controls")
    check_page(phone)
    for card in ("♥A", "♥K"):
        phone.get_by_label(card).check()
    phone.get_by_role("button", name="Check").click()
    expect(phone.locator(".verdict.success")).to_contain_text("♥AK or ♣AK")


def test_knowing_the_meaning_both_ways(site, phone):
    phone.goto(f"{site}/s/gerber/auction/1N-4C/")
    phone.get_by_role("link", name="Drill from here").click()
    expect(phone.get_by_role("heading", name="Practice")).to_be_visible()
    check_page(phone)
    phone.get_by_role("button", name="Know the meaning").click()
    expect(phone.locator(".ask")).to_be_visible()

    for choice, verdict in (("One ace", "success"), ("Two aces", "error")):
        phone.goto(f"{site}/s/gerber/practice/meaning/1N-4C-4H/")
        phone.get_by_role("button", name=choice).click()
        expect(phone.locator(f".verdict.{verdict}")).to_contain_text("4♥: One ace")
    for keys, verdict in (("4h", "success"), ("4s", "error")):
        phone.goto(f"{site}/s/gerber/practice/call/1N-4C/?part={digest('One ace: 1 ace')}")
        phone.keyboard.type(keys)
        expect(phone.locator(f".verdict.{verdict}")).to_contain_text("4♥: One ace")


def test_back_to_an_answer_that_could_not_be_read_asks_the_question_again(site, page):
    page.goto(f"{site}/s/strong-club/practice/read/{SHAPE}/?west=AKQ2.J4.AKJ5.832")
    for typed, said in (("99", ".remark"), ("1534", ".verdict.success")):
        page.get_by_label("partner’s shape").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(said)).to_be_visible()
    page.go_back()
    expect(page.get_by_label("partner’s shape")).to_be_visible()


def test_placing_the_contract_by_keyboard_and_by_thumb(site, phone):
    hands = "west=AKQ2.J4.AKJ5.832&east=6.KQT32.T63.KQ94"
    phone.goto(f"{site}/s/strong-club/practice/place/{SHAPE}/?{hands}")
    expect(phone.locator(".told")).to_contain_text("1=5=3=4")
    phone.get_by_label("I decode for myself").check()
    phone.keyboard.type("3h")
    expect(phone).to_have_url(re.compile(f"{SHAPE}-3H-3S/"))
    expect(phone.locator(".told")).to_be_hidden()
    check_page(phone)
    phone.get_by_role("button", name="3NT", exact=True).click()
    expect(phone.locator(".placing .reached")).to_contain_text("3NT")
    expect(phone.get_by_role("link", name="Next hand")).to_be_focused()
    check_page(phone)
