import re

from playwright.sync_api import expect

from tests.browser.tools import check_page, open_pane


def test_a_pasted_hand_decodes_partner_and_a_deal_is_bid_out(site, phone):
    phone.goto(f"{site}/s/strong-club/auction/1C-1N-2C-2D-2H-2N-3C-3D/")
    open_pane(phone, "Hands")
    phone.get_by_text("Type or paste hands").click()
    phone.get_by_label("West, our first caller").fill("♠AK432 ♥A32 ♦AK32 ♣K")
    phone.get_by_role("button", name="Use these hands").click()
    expect(phone.locator(".shown")).to_contain_text("layouts of the honours")
    expect(phone.locator(".risk")).to_contain_text("the highest answer is 3NT")
    check_page(phone)

    phone.get_by_role("link", name="Deal partner").click()
    expect(phone).to_have_url(re.compile(r"west=AK432\.A32\.AK32\.K&east="))
    expect(phone.locator(".chosen")).to_contain_text("East’s call")
    open_pane(phone, "Next")
    phone.locator(".branch .branch .make:not(.chosen)").first.click()
    expect(phone.locator(".error")).to_contain_text("This hand has")
    check_page(phone)
    phone.get_by_role("link", name="Make that call").click()
    expect(phone.locator(".error")).to_have_count(0)
    expect(phone.locator(".calls a")).to_have_count(10)
    open_pane(phone, "Hands")
    phone.get_by_role("link", name="By the notes only").click()
    expect(phone.locator(".calls a")).to_have_count(12)
    expect(phone.locator("#suggestion")).to_be_in_viewport(ratio=1)
    phone.get_by_role("link", name="Bid it out").click()
    open_pane(phone, "Next")
    expect(phone.locator(".result")).to_contain_text(" by ")
    check_page(phone)


def test_estimates_arrive_after_the_page(site, page):
    page.goto(f"{site}/s/gerber/auction/")
    page.locator('a.make[href$="/1N/"]').click()
    expect(page.locator('a.make[href$="/1N-2C/"]')).to_contain_text("≈")
    expect(page).to_have_url(f"{site}/s/gerber/auction/1N/")
