from playwright.sync_api import expect

from tests.browser.tools import check_page, open_pane
from tests.factories import PASSWORD, UserFactory


def test_an_owner_starts_a_system_and_partner_joins_and_adds_a_call(site, phone):
    phone.goto(f"{site}/new/")
    check_page(phone)
    phone.get_by_label("Username").fill(UserFactory().username)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").click()
    phone.get_by_label("Name:").fill("Our Acol")
    phone.get_by_label("Begin with a simple system").uncheck()
    phone.get_by_role("button", name="Start it").click()
    phone.locator(".system-menu summary", has_text="Our Acol").click()
    phone.get_by_role("link", name="Members and sharing").click()
    phone.get_by_role("button", name="Make an invitation").click()
    invitation = phone.get_by_label("The link").input_value()
    check_page(phone)

    phone.context.clear_cookies()
    phone.goto(invitation)
    phone.get_by_label("Username").fill("partner")
    for box in phone.locator("input[type=password]").all():
        box.fill(PASSWORD)
    phone.get_by_role("button", name="Create my account").click()
    expect(phone.locator(".messages")).to_contain_text("Welcome")
    phone.goto(f"{site}/s/our-acol/auction/1N/")
    open_pane(phone, "About")
    phone.get_by_role("link", name="Add a note here").click()
    body = phone.get_by_label("Text:")
    body.fill(body.input_value().replace("1N-\n", "1N-\n2C = Stayman"))
    phone.get_by_role("button", name="Save", exact=True).first.click()
    expect(phone).to_have_url(f"{site}/s/our-acol/auction/1N/")
    expect(phone.locator(".tree")).to_contain_text("Stayman")
