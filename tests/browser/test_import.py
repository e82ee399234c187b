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


PASTED = """# Responses to 1NT

- 2C: Stayman
- 1D: Transfer to hearts

# Our asking bid

- 2D: No major
- 2H: Four hearts
"""


def test_pasted_notes_are_answered_mended_and_imported(site, phone):
    sign_in(site, phone)
    phone.get_by_label("Paste your notes").fill(PASTED)
    phone.get_by_role("button", name="Preview").click()
    phone.get_by_label("The auction before line 8").fill("1nt-2c")
    check_page(phone)
    phone.get_by_role("button", name="Not understood").click()
    phone.get_by_label("Line 4 of").fill("- 2D: Transfer to hearts")
    phone.get_by_label("Name", exact=True).fill("Ours")
    check_page(phone)
    phone.get_by_label("Line 4 of").press("Enter")
    expect(phone.locator("main")).to_contain_text("Every line was understood")
    phone.reload()
    check_page(phone)
    phone.get_by_role("button", name="Import", exact=True).click()
    expect(phone.locator("h1")).to_have_text("Imported Ours")
    for calls, meaning in (("1N", "Transfer to hearts"), ("1N-2C", "Four hearts")):
        phone.goto(f"{site}/s/ours/auction/{calls}/")
        expect(phone.locator(".tree")).to_contain_text(meaning)
