from playwright.sync_api import expect

from tests.browser.tools import check_page
from tests.factories import PASSWORD, UserFactory

FILES = {"1N.bml": b"1N = Weak\n  2Q = odd", "ours.bml": b"#+TITLE: Ours\n#INCLUDE parts/1N.bml"}


def sign_in(site, phone):
    phone.goto(f"{site}/import/")
    phone.get_by_label("Username").fill(UserFactory().username)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").click()


def test_uploaded_files_open_in_the_explorer(site, phone):
    sign_in(site, phone)
    phone.get_by_label("choose files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in FILES.items()]
    )
    check_page(phone)
    phone.get_by_role("button", name="Preview").click()
    phone.get_by_role("button", name="Import", exact=True).dblclick()
    expect(phone.locator("main")).to_contain_text("1N.bml, line 2")
    phone.reload()
    expect(phone.locator("main")).to_contain_text("1N.bml, line 2")
    check_page(phone)
    phone.get_by_role("link", name="Explore it").click()
    expect(phone.locator(".tree")).to_contain_text("Weak")
