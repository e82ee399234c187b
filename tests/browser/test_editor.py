"""The note form's starter tables, fixes and line numbers."""

from django.conf import settings
from playwright.sync_api import expect

from explorer.admin.syntax_card import STARTERS
from tests.editing import admin_url, signed_in
from tests.factories import NoteFactory

SELECTED = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"


def test_a_writer_inserts_mends_undoes_and_is_led_to_a_mistake(
    phone, live_server, transactional_db
):
    note = NoteFactory(body="Ours.\n2H = weak two\nThe end.")
    name = settings.SESSION_COOKIE_NAME
    value = signed_in(note.notebook).cookies[name].value
    phone.context.add_cookies([{"name": name, "value": value, "url": live_server.url}])
    phone.goto(f"{live_server.url}{admin_url(note)}#line-2")
    body = phone.get_by_label("Text:")
    assert body.evaluate(SELECTED) == "2H = weak two"

    phone.get_by_role("button", name="Make a table of openings").click()
    table = "Ours.\n```bids\n2H = weak two\n```\n"
    expect(body).to_have_value(f"{table}The end.")

    body.press("ArrowUp")  # Into the table, which a starter must not cut in two.
    phone.get_by_role("button", name=STARTERS[1].name).click()
    expect(body).to_have_value(f"{table}\n{STARTERS[1].text}\n\nThe end.")
    body.press("Control+z")
    expect(body).to_have_value(f"{table}The end.")
    body.press("Control+z")
    expect(body).to_have_value(note.body)

    body.fill("Long words. " * 40 + "\n```bids\n1S-1D = Too low\n```")
    phone.get_by_role("button", name="Save", exact=True).click()
    refusal = phone.locator(".errorlist").get_by_role("button", name="Line 3")
    expect(refusal).to_be_visible()
    # The numbers are level with the lines only if both wrap alike.
    heights = [
        phone.locator(each).evaluate("(e) => e.scrollHeight")
        for each in ("#id_body", ".editor-lines")
    ]
    assert heights[0] == heights[1] > body.evaluate("(box) => box.clientHeight")
    body.press("Control+Home")
    body.press("Enter")
    refusal.click()
    assert body.evaluate(SELECTED) == "1S-1D = Too low"
