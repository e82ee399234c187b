from playwright.sync_api import expect

from tests.browser.tools import DESKTOP, PHONE, check_page

LIN = (
    "pn|Sam,Wes,Nan,Eve|md|3S6HKQT32DT63CKQ94,S7543H765DK87C765,SAKQ2HA4DJ542CA32,|ah|Board 7|"
    "sv|n|mb|1C!|an|16+|mb|p|mb|1D|mb|p|mb|3N|mb|p|mb|p|mb|p|"
)


def test_an_uploaded_board_is_reviewed_and_opens_in_the_explorer(site, phone):
    phone.goto(f"{site}/s/strong-club/review/")
    check_page(phone)
    upload = {"name": "set.lin", "mimeType": "text/plain", "buffer": LIN.encode()}
    phone.get_by_label("A PBN or LIN file").set_input_files(upload)
    phone.get_by_role("button", name="Review").click()
    expect(phone.locator(".review-finding")).to_contain_text("The system calls 1NT")
    check_page(phone)
    for size in (DESKTOP, PHONE):
        phone.set_viewport_size(size)
        north, west, east, south = (
            phone.locator(f".at-{seat}").bounding_box()
            for seat in ("north", "west", "east", "south")
        )
        assert north["y"] < west["y"] == east["y"] < south["y"]
        assert west["x"] < north["x"] < east["x"]
    with phone.expect_popup() as opened:
        phone.get_by_role("link", name="Open before that call").click()
    expect(opened.value.locator(".make.chosen")).to_contain_text("1NT")

    phone.locator("[name=seats]").select_option(label="Eve and partner")
    phone.get_by_role("button", name="Show").click()
    expect(phone.locator(".review-finding")).to_contain_text("East’s pass could not be checked")
