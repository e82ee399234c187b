import re

from playwright.sync_api import expect

from explorer.models import Note
from explorer.notebooks import history
from tests.browser.tools import check_page
from tests.factories import PASSWORD, MemberFactory, NotebookFactory, UserFactory


def test_an_admin_mends_a_refused_table_and_the_explorer_follows(phone, site):
    NotebookFactory(name="Ours", slug="ours")

    phone.goto(f"{site}/admin/explorer/note/add/")
    phone.get_by_label("Username").fill(UserFactory(admin=True).username)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").click()

    phone.get_by_label("System:").select_option(label="Ours")
    phone.get_by_label("Title").press_sequentially("Our 1♠")
    phone.get_by_label("Title").blur()
    expect(phone.get_by_label("Name in links")).to_have_value("our-1s")
    table = "```bids\n1S = Five spades\n  1D = Forcing for one round\n```"
    body = phone.get_by_label("Text:")
    save = phone.get_by_role("button", name="Save and continue editing").first
    expect(save).to_be_in_viewport()
    body.fill(table)
    save.click()
    expect(phone.locator(".errorlist")).to_contain_text("Line 3")
    expect(body).to_have_value(table)

    body.fill(table.replace("1D", "2D").replace("round", "round {hcp 10+, D 5+}"))
    expect(phone.locator("#preview .bid-facts")).to_have_text(": 5+ ♦, 10+ HCP")
    save.click()
    phone.get_by_role("link", name="View on site").click()
    expect(phone).to_have_url(f"{site}/s/ours/notes/our-1s/")
    phone.goto(f"{site}/s/ours/auction/1S/")
    expect(phone.get_by_text("Forcing for one round").first).to_be_visible()


def test_an_editor_meets_a_partners_edit_saves_and_sees_what_changed(phone, site):
    note = Note.objects.filter(notebook__slug="gerber").first()
    editor, theirs = MemberFactory(notebook=note.notebook).user, note.body + "\nPartner’s line."
    phone.goto(f"{site}/admin/explorer/note/{note.pk}/change/?next=/s/gerber/changes/")
    phone.get_by_label("Username").fill(editor.username)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").click()
    mine = note.body + "\n```bids\n3S = Seven spades {S 7, hcp 5-10}\n```"
    phone.get_by_label("Text:").fill(mine)

    note.body = theirs
    history.save(note, UserFactory(username="ann"))
    save = phone.get_by_role("button", name="Save", exact=True).first
    save.click()
    expect(phone.locator(".conflict ins").last).to_have_text("Partner’s line.")
    expect(phone.get_by_label("Text:")).to_have_value(re.compile("Seven spades.*Partner’s", re.S))

    phone.get_by_label("Text:").fill(mine + "\nPartner’s line.")
    save.click()
    expect(phone).to_have_url(f"{site}/s/gerber/changes/")
    expect(phone.locator(".edits > li").first).to_contain_text("3♠ is new: Seven spades")
    expect(phone.locator(".fresh")).to_contain_text("by ann")
    check_page(phone)
