"""Nothing typed into the admin is lost, and nothing stored is lost to it."""

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from explorer.models import Note
from explorer.notebooks import history
from tests.editing import admin_url, signed_in
from tests.factories import PASSWORD, NoteFactory


@pytest.fixture
def note(transactional_db):
    return NoteFactory(body="One\nTwo\nThree")


@pytest.fixture
def sign_in(live_server, note):
    def as_new_editor(context, name):
        client, cookie = signed_in(note.notebook, username=name), settings.SESSION_COOKIE_NAME
        value = client.cookies[cookie].value
        context.add_cookies([{"name": cookie, "value": value, "url": live_server.url}])

    return as_new_editor


@pytest.fixture
def open_form(live_server, note, sign_in):
    def in_context(context):
        sign_in(context, "ann")
        page = context.new_page()
        page.questions = []
        page.on("dialog", lambda dialog: (page.questions.append(dialog.type), dialog.accept()))
        page.goto(f"{live_server.url}/admin/")
        page.goto(live_server.url + admin_url(note))
        return page

    return in_context


@pytest.fixture
def form(context, open_form):
    return open_form(context)


def body(page):
    return page.get_by_label("Text:")


def retype(page, old, new):
    body(page).click()  # A browser asks its question only of someone who has touched the page.
    body(page).fill(body(page).input_value().replace(old, new))


def save(page):
    page.get_by_role("button", name="Save", exact=True).first.click()


def expect_saved(page, text):
    expect(page.locator(".messagelist .success").first).to_contain_text("Saved")
    assert Note.objects.last().body == text


def partner_changes(old, new):
    note = Note.objects.get()
    note.body = note.body.replace(old, new)
    history.save(note, None)


@pytest.mark.parametrize(
    ("which", "has_scripts"), [("browser", True), ("browser", False), ("keeping_browser", True)]
)
def test_back_and_save_keeps_partners_newer_edit(request, open_form, which, has_scripts):
    with request.getfixturevalue(which).new_context(java_script_enabled=has_scripts) as context:
        page = open_form(context)
        retype(page, "One", "1")
        save(page)
        expect_saved(page, "1\nTwo\nThree")
        partner_changes("Two", "2")
        page.go_back(wait_until="commit")
        if has_scripts:
            expect(body(page)).to_have_value("1\n2\nThree")
        retype(page, "Three", "3")
        save(page)
        expect_saved(page, "1\n2\n3")
        assert page.questions == []


def test_leaving_asks_first_and_forward_or_reload_brings_the_text_back(form):
    retype(form, "One", "1")
    form.go_back()
    assert form.questions == ["beforeunload"]
    partner_changes("Two", "2")
    form.go_forward()
    form.reload()
    expect(body(form)).to_have_value("1\nTwo\nThree")
    save(form)
    expect_saved(form, "1\n2\nThree")


def test_back_to_a_refused_form_brings_the_text_back(form, live_server):
    faulty = "```bids\n1S-1D = Too low\n```"
    body(form).fill(faulty)
    save(form)
    expect(form.locator(".errorlist")).to_contain_text("lower than")
    form.wait_for_load_state()
    form.goto(f"{live_server.url}/health/")
    form.go_back()
    expect(body(form)).to_have_value(faulty)


def test_the_next_user_of_the_browser_does_not_get_the_text(form, sign_in):
    retype(form, "One", "Private")
    form.go_back()
    sign_in(form.context, "bob")
    form.go_forward()
    expect(body(form)).to_have_value("One\nTwo\nThree")


def test_a_double_click_adds_one_note(form, live_server):
    form.goto(f"{live_server.url}/admin/explorer/note/add/")
    form.get_by_label("Title").fill("1♥ opening")
    form.get_by_role("button", name="Save", exact=True).first.dblclick()
    expect_saved(form, "")
    assert [note.slug for note in Note.objects.all()][1:] == ["1h-opening"]


def test_a_dead_server_leaves_the_text_in_the_form(form):
    retype(form, "One", "1")
    form.route("**/*", lambda route: route.abort("connectionrefused"))
    save(form)
    expect(form.get_by_role("alert")).to_contain_text("did not answer")
    expect(body(form)).to_have_value("1\nTwo\nThree")
    form.unroute("**/*")
    save(form)
    expect_saved(form, "1\nTwo\nThree")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_an_ended_sign_in_is_renewed_and_the_text_saved(new_context, open_form, has_scripts):
    page = open_form(new_context(java_script_enabled=has_scripts))
    retype(page, "One", "1")
    Session.objects.all().delete()
    save(page)
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in and save").click()
    expect_saved(page, "1\nTwo\nThree")
    assert page.questions == []
