import os
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from bridgesite import environment
from tests.servers import Site, scratch_database


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Bridge.Example.org:443/ ", "https://bridge.example.org"),
        ("https://bridge.example.org.:8443", "https://bridge.example.org:8443"),
        ("https://brücke.example", "https://xn--brcke-lva.example"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_url_is_spelled_as_browsers_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("AUCTION_EXPLORER_URL", typed)
    assert environment.public_url().origin == origin


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("bridge.example.org", "with its scheme"),
        ("https://", "with its scheme"),
        ("https://*.example.org", "with its scheme"),
        ("https://example.org:port", "with its scheme"),
        ("https://example.org/bridge/", "to https://example.org or to a subdomain"),
    ],
)
def test_a_bad_public_url_names_its_fix(monkeypatch, typed, fix):
    monkeypatch.setenv("AUCTION_EXPLORER_URL", typed)
    with pytest.raises(ImproperlyConfigured, match=fix):
        environment.public_url()


@pytest.mark.parametrize(
    "typed",
    ["mysql://a:hush@db/club", "postgres://a:hush#1@db/club", "postgres://a:hush@db", "hush"],
)
def test_a_bad_database_url_names_its_form_and_not_its_password(monkeypatch, typed):
    monkeypatch.setenv("DATABASE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="must read postgres://") as refusal:
        environment.database()
    assert "hush" not in str(refusal.value)


def refusal(site):
    result = site.run("serve", "--port", "0")
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def test_bad_configuration_stops_the_start(tmp_path):
    assert "with its scheme" in refusal(Site(tmp_path, AUCTION_EXPLORER_URL="example.org"))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://a:hush@127.0.0.1:{deaf.getsockname()[1]}/club"
        said = refusal(Site(tmp_path, DATABASE_URL=url))
    assert "Check DATABASE_URL" in said
    assert "hush" not in said
    (tmp_path / "db.sqlite3").write_text("Not a database, but long enough to look like one.")
    assert "restore a backup" in refusal(Site(tmp_path))
    (tmp_path / "db.sqlite3").rename(tmp_path / "db.sqlite3-wal")
    assert "Put the file back" in refusal(Site(tmp_path))
    (tmp_path / "db.sqlite3-wal").unlink()
    (tmp_path / "static").mkdir()
    assert "is empty or was missing" in refusal(Site(tmp_path))


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="`make test-postgres` runs it.")
def test_a_database_that_cannot_hold_suit_symbols_stops_the_start(tmp_path):
    with scratch_database(os.environ["DATABASE_URL"], "ENCODING 'LATIN1' LOCALE 'C'") as url:
        assert "--encoding UTF8" in refusal(Site(tmp_path, DATABASE_URL=url))
