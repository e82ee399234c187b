import re

import pytest
from playwright.sync_api import expect

from explorer.models import Note
from explorer.notebooks import history
from tests.factories import PASSWORD, MemberFactory, NotebookFactory, UserFactory


@pytest.mark.parametrize("width", [1280, 390])
def test_an_admin_mends_a_refused_table_and_the_explorer_follows(page, site, width):
    violations = []
    page.on("console", lambda line: "Content Security" in line.text and violations.append(line))
    page.set_viewport_size({"width": width, "height": 850})
    NotebookFactory(name="Ours", slug="ours")

    page.goto(f"{site}/admin/explorer/note/add/")
    page.get_by_label("Username").fill(UserFactory(admin=True).username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()

    page.get_by_label("System:").select_option(label="Ours")
    page.get_by_label("Title").press_sequentially("Our 1♠")
    page.get_by_label("Title").blur()
    expect(page.get_by_label("Name in links")).to_have_value("our-1s")
    table = "```bids\n1S = Five spades\n  1D = Forcing for one round\n```"
    body = page.get_by_label("Body")
    save = page.get_by_role("button", name="Save and continue editing").first
    body.fill(table)
    save.click()
    expect(page.locator(".errorlist")).to_contain_text("Line 3")
    expect(body).to_have_value(table)

    body.fill(table.replace("1D", "2D").replace("round", "round {hcp 10+, D 5+}"))
    expect(page.locator("#preview .condition")).to_have_text("10+ HCP, 5+ ♦")
    save.click()
    page.get_by_role("link", name="View on site").click()
    expect(page).to_have_url(f"{site}/s/ours/notes/our-1s/")
    page.goto(f"{site}/s/ours/auction/1S/")
    expect(page.get_by_text("Forcing for one round").first).to_be_visible()
    assert violations == []


def test_an_editor_meets_a_partners_edit_saves_and_sees_what_changed(screen, site, check_page):
    note = Note.objects.filter(notebook__slug="gerber").first()
    editor, theirs = MemberFactory(notebook=note.notebook).user, note.body + "\nPartner’s line."
    screen.goto(f"{site}/admin/explorer/note/{note.pk}/change/?next=/s/gerber/changes/")
    screen.get_by_label("Username").fill(editor.username)
    screen.get_by_label("Password").fill(PASSWORD)
    screen.get_by_role("button", name="Log in").click()
    mine = note.body + "\n```bids\n3S = Seven spades {S 7, hcp 5-10}\n```"
    screen.get_by_label("Body").fill(mine)

    note.body = theirs
    history.save(note, UserFactory(username="ann"))
    save = screen.get_by_role("button", name="Save", exact=True).first
    save.click()
    expect(screen.locator(".conflict ins").last).to_have_text("Partner’s line.")
    expect(screen.get_by_label("Body")).to_have_value(re.compile("Seven spades.*Partner’s", re.S))

    screen.get_by_label("Body").fill(mine + "\nPartner’s line.")
    save.click()
    expect(screen).to_have_url(f"{site}/s/gerber/changes/")
    expect(screen.locator(".edits > li").first).to_contain_text("3♠ is new: Seven spades")
    expect(screen.locator(".fresh")).to_contain_text("by ann")
    check_page(screen)
