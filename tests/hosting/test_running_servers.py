"""What only real processes can show."""

import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import RemoteDisconnected

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.servers import PASSWORD

NOTE = "/s/gerber/notes/rulings/"
FATAL = "Kill the server here"
BML = "* Openings\n\n1C = Strong\n\n* Second\n\n{}\n\n* Third\n\n1N = Weak\n"


def upload(admin, text):
    admin.get("/import/")
    form = {
        "csrfmiddlewaretoken": admin.cookies["auction_explorer_csrf"].value,
        "uploads": SimpleUploadedFile("ours.bml", text.encode()),
    }
    body = encode_multipart(BOUNDARY, form)
    return admin.send("/import/", body, {"Content-Type": MULTIPART_CONTENT}).headers["Location"]


def test_a_server_killed_in_mid_edit_and_in_mid_import_loses_nothing(new_site):
    site = new_site()
    with site.serving() as server:
        admin = server.first_admin()
        form = admin.form_of(NOTE)
        admin.submit(form, body="Saved in time")
        with pytest.raises(RemoteDisconnected):
            admin.submit(form, title="Half done", body=FATAL)
        assert server.process.wait() == -signal.SIGKILL
    with site.serving() as server:
        admin = server.visitor().sign_in()
        fatal, harmless = (upload(admin, BML.format(text)) for text in (FATAL, "Harmless"))
        with pytest.raises(RemoteDisconnected):
            admin.submit(fatal, do="import")
        assert server.process.wait() == -signal.SIGKILL
    with site.serving() as server:
        admin = server.visitor().sign_in()
        for page in (NOTE, form.replace("change", "history"), "/s/gerber/changes/"):
            assert "Half done" not in admin.text(page)
        assert "Saved in time" in admin.text(NOTE)
        assert admin.send("/s/ours/notes/").status == 404
        admin.submit(harmless, do="import")
        assert "Third" in admin.text("/s/ours/notes/")
    assert len(list(site.folder.glob("backups/*-daily-*"))) == 1


def test_two_servers_start_together_see_each_others_edits_and_can_be_backed_up(new_site, tmp_path):
    site, backup = new_site(), tmp_path / "backup"
    with site.starting() as first, site.starting() as second:
        first.wait(), second.wait()
        admins = [first.first_admin(), second.visitor()]
        admins[1].cookies = admins[0].cookies  # One sign-in serves both.
        form = admins[0].form_of(NOTE)

        def edit(number):
            editor, reader = admins[number % 2], admins[1 - number % 2]
            editor.submit(form, body=f"```bids\n7N = Edit {number}.\n```")
            assert f"Edit {number}." in reader.text("/api/gerber/auction/7N/")

        edit(0), edit(1)
        with ThreadPoolExecutor() as pool:
            backing_up, number = pool.submit(site.run, "backup", backup), 1
            while not backing_up.done():
                edit(number := number + 1)
    assert backing_up.result().returncode == 0, backing_up.result().stderr
    with closing(sqlite3.connect(backup)) as copy:
        [(body,)] = copy.execute("SELECT body FROM explorer_note WHERE body LIKE '%7N = Edit%'")
        [(edits,)] = copy.execute("SELECT count(*) FROM explorer_edit WHERE action = 'changed'")
        assert edits == int(re.search(r"Edit (\d+)", body)[1]) + 1  # Note and history agree.
        assert not copy.execute("PRAGMA foreign_key_check").fetchall()
        assert not copy.execute("SELECT * FROM django_session").fetchall()


def test_a_restore_under_a_running_server_loses_no_save(new_site, tmp_path):
    site, backup = new_site(), tmp_path / "backup"
    with site.serving() as server, ThreadPoolExecutor() as pool:
        admin = server.first_admin()
        form, saved = admin.form_of(NOTE), []
        site.run("backup", backup)
        restoring = pool.submit(site.run, "restore", backup, "--overwrite")
        with suppress(RuntimeError):  # The restore signs the editor out.
            while not restoring.done():
                admin.submit(form, body=(text := f"Save{len(saved)}x"))
                if text in admin.text(NOTE):  # A form sent once signed out also redirects.
                    saved.append(text)
        assert restoring.result().returncode == 0, restoring.result().stderr
        since = server.visitor().sign_in().text(form.replace("change", "history"))
    kept = next(site.folder.glob("backups/*-before-restore.*")).read_bytes().decode("latin-1")
    assert saved
    assert [text for text in saved if text not in kept + since] == []


def test_the_public_url_is_all_that_a_proxy_needs(new_site):
    origin = "https://bridge.example.org"
    site = new_site(AUCTION_EXPLORER_URL=f"{origin}/")
    proxied = {"Host": "bridge.example.org", "Origin": origin, "X-Forwarded-Proto": "https"}
    with site.serving() as server:
        assert f"{origin}/setup/" in server.said
        admin = server.first_admin(proxied)
        assert all(cookie["secure"] for cookie in admin.cookies.values() if cookie.value)
        assert "max-age" in admin.get("/s/gerber/notes/").headers["Strict-Transport-Security"]
        plain = admin.send("/s/gerber/", headers={"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == f"{origin}/s/gerber/"
        assert admin.send("/", headers={"Host": "example.org"}).status == 400

        bare = server.visitor({"Origin": origin}).sign_in()  # A proxy that passes nothing on.
        assert f'value="{origin}/s/gerber/auction/1N/"' in bare.text("/s/gerber/auction/1N/")

        guesser = server.visitor({**proxied, "X-Forwarded-For": "192.0.2.1"})
        for password in ["wrong"] * 5 + [PASSWORD]:
            with pytest.raises(RuntimeError, match=r"answered (200|429)"):
                guesser.submit("/sign-in/", username="admin", password=password)
        server.visitor({**proxied, "X-Forwarded-For": "192.0.2.2"}).sign_in()
        nameless = server.visitor({**proxied, "X-Forwarded-For": "unknown"})
        with pytest.raises(RuntimeError, match="answered 200"):
            nameless.submit("/sign-in/", username="admin", password="wrong")
    checked = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
