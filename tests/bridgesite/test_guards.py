import errno
import io
import socket
from urllib.robotparser import RobotFileParser

import pytest
from django.db import connection

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "[::1]:8000", "192.168.1.20:8000", "LOCALHOST."]
)
def test_the_site_answers_to_localhost_and_any_address(client, host):
    assert client.get("/health/", headers={"host": host}).status_code == 200


def test_the_site_answers_to_this_machines_name(client):
    host = f"{socket.gethostname().split('.')[0]}.local"
    assert client.get("/health/", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["example.com", "127.0.0.1.example.com", "localhost.example", "["])
def test_a_domain_pointed_at_this_machine_is_refused(client, host):
    assert client.get("/health/", headers={"host": host}).status_code == 400


@pytest.mark.parametrize("path", ["/admin/login/", "/no-such-page/"])
def test_pages_are_compressed_and_carry_the_policies(client, path):
    headers = client.get(path, headers={"accept-encoding": "gzip"}).headers
    assert headers["Content-Encoding"] == "gzip"
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert headers["Referrer-Policy"] == "same-origin"


def test_health_follows_the_database(client):
    assert client.get("/health/").json()["status"] == "ok"
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE explorer_notebook RENAME TO lost")
    response = client.get("/health/")
    assert (response.status_code, response.json()["status"]) == (503, "error")


def test_health_follows_the_disk(client, monkeypatch):
    class FullDisk(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("bridgesite.health.TemporaryFile", lambda **_: FullDisk())
    response = client.get("/health/")
    assert (response.status_code, response.json()["disk"]) == (503, "unwritable")


@pytest.mark.parametrize(
    "page", ["auction/1C-1N/", "tree/", "deal/1C/", "shapes/?q=5431", "practice/next/"]
)
def test_crawlers_are_kept_out_of_the_endless_pages_but_a_link_gets_its_preview(client, page):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert not rules.can_fetch("Googlebot", f"/s/strong-club/{page}")
    assert rules.can_fetch("Twitterbot/1.0", f"/s/strong-club/{page}")
