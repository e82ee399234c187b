from playwright.sync_api import expect

from tests.factories import PASSWORD, UserFactory

FILES = {"1N.bml": b"1N = Weak\n  cue = odd", "ours.bml": b"#+TITLE: Ours\n#INCLUDE parts/1N.bml"}


def test_uploaded_files_open_in_the_explorer(site, screen, check_page):
    screen.goto(f"{site}/import/")
    screen.get_by_label("Username").fill(UserFactory().username)
    screen.get_by_label("Password").fill(PASSWORD)
    screen.get_by_role("button", name="Sign in").click()
    screen.get_by_label("BML files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in FILES.items()]
    )
    check_page(screen)
    screen.get_by_role("button", name="Import").dblclick()
    expect(screen.locator("main")).to_contain_text("1N.bml, line 2")
    screen.reload()
    expect(screen.locator("main")).to_contain_text("1N.bml, line 2")
    check_page(screen)
    screen.get_by_role("link", name="Explore it").click()
    expect(screen.locator(".tree")).to_contain_text("Weak")
