import re

from playwright.sync_api import expect

from tests.browser.tools import check_page, hold, until


def test_figures_firm_up_and_the_run_stops_and_resumes(site, phone):
    address = f"{site}/s/strong-club/auction/1C-1N-2C-2D-2H-2N-3C-3D/?west=AK2.AJ32.AK2.K32&vul=we"
    phone.goto(address)
    panel = phone.locator(".contracts")
    panel.get_by_role("link", name="Deal and solve").click()
    expect(panel).to_contain_text("first, vulnerable", timeout=20_000)
    expect(panel.locator(".progress")).not_to_have_text(panel.locator(".progress").inner_text())
    panel.get_by_role("button", name="Stop").click()
    expect(panel).to_contain_text("stopped")
    solved = panel.locator(".progress progress").get_attribute("value")
    check_page(phone)
    expect(panel).to_contain_text(f"{solved} of 200 deals, stopped")
    panel.get_by_role("link", name="Resume").click()
    expect(panel.locator(".progress progress")).not_to_have_attribute("value", solved)
    expect(phone).to_have_url(address)


def test_a_run_goes_on_by_itself_after_a_network_cut_and_a_busy_server(site, page):
    page.clock.install()
    page.goto(f"{site}/s/strong-club/auction/1C-1N-2C-2D-2H-2N-3C-3D/?west=AK2.AJ32.AK2.K32")
    batches = hold(page, re.compile("tally="))
    page.get_by_role("link", name="Deal and solve").click()
    progress = page.locator(".contracts .progress progress")
    solved = progress.get_attribute("value")

    until(page, lambda: batches)
    batches.pop().abort()
    expect(page.locator("#toast")).to_have_text("The server cannot be reached. Trying again…")
    page.clock.fast_forward(2000)
    until(page, lambda: batches)
    batches.pop().fulfill(status=503, headers={"Retry-After": "5"})
    expect(page.locator("#toast")).to_have_text("The server is busy. Trying again…")
    page.clock.fast_forward(5000)
    until(page, lambda: batches)
    # No more are held: a request that finds the solver busy has to be sent again.
    page.route(re.compile("tally="), lambda route: route.continue_())
    batches.pop().continue_()
    expect(progress).not_to_have_attribute("value", solved)
    expect(page.locator("#toast")).to_be_empty()
