from playwright.sync_api import expect

from tests.factories import PASSWORD, UserFactory


def test_an_owner_starts_a_system_and_partner_joins_and_adds_a_call(site, screen, check_page):
    screen.goto(f"{site}/new/")
    check_page(screen)
    screen.get_by_label("Username").fill(UserFactory().username)
    screen.get_by_label("Password").fill(PASSWORD)
    screen.get_by_role("button", name="Sign in").click()
    screen.get_by_label("Name:").fill("Our Acol")
    screen.get_by_role("button", name="Start it").click()
    screen.locator(".system-menu summary", has_text="Our Acol").click()
    screen.get_by_role("link", name="Members and sharing").click()
    screen.get_by_role("button", name="Make an invitation").click()
    invitation = screen.get_by_label("The link").input_value()
    check_page(screen)

    screen.context.clear_cookies()
    screen.goto(invitation)
    screen.get_by_label("Username").fill("partner")
    for box in screen.locator("input[type=password]").all():
        box.fill(PASSWORD)
    screen.get_by_role("button", name="Create my account").click()
    expect(screen.locator(".messages")).to_contain_text("Welcome")
    screen.goto(f"{site}/s/our-acol/auction/1N/")
    screen.get_by_role("link", name="Add a note here").click()
    body = screen.get_by_label("Body")
    body.fill(body.input_value().replace("1N-\n", "1N-\n2C = Stayman"))
    screen.get_by_role("button", name="Save", exact=True).first.click()
    expect(screen).to_have_url(f"{site}/s/our-acol/auction/1N/")
    expect(screen.locator(".tree")).to_contain_text("Stayman")
