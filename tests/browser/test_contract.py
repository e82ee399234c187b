from playwright.sync_api import expect


def test_figures_firm_up_and_the_run_stops_and_resumes(site, screen, check_page):
    address = f"{site}/s/strong-club/auction/1C-1N-2C-2D-2H-2N-3C-3D/?west=AK2.AJ32.AK2.K32&vul=we"
    screen.goto(address)
    panel = screen.locator(".contracts")
    panel.get_by_role("link", name="Deal and solve").click()
    expect(panel).to_contain_text("first, vulnerable", timeout=20_000)
    expect(panel.locator(".progress")).not_to_have_text(panel.locator(".progress").inner_text())
    panel.get_by_role("button", name="Stop").click()
    expect(panel).to_contain_text("stopped")
    solved = panel.locator(".progress progress").get_attribute("value")
    check_page(screen)
    expect(panel).to_contain_text(f"{solved} of 200 deals, stopped")
    panel.get_by_role("link", name="Resume").click()
    expect(panel.locator(".progress progress")).not_to_have_attribute("value", solved)
    expect(screen).to_have_url(address)
