"""Real servers on loopback, each with data of its own, and a visitor who fills in their forms."""

import gzip
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import psycopg

ROOT = Path(__file__).parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PASSWORD = "two clubs is the relay"
_SETTINGS = ("DATABASE_URL", "DJANGO_", "AUCTION_EXPLORER_")


@contextmanager
def scratch_database(server_url, options="ENCODING 'UTF8'"):
    """The URL of an empty database on that PostgreSQL server. Given no server, "" for SQLite."""
    if not server_url:
        yield ""
        return
    name, url = f"scratch_{uuid4().hex}", urlsplit(server_url)
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        try:
            yield f"{url.scheme}://{url.netloc}/{name}?{url.query}"
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Visitor:
    """One kept-alive connection and its cookies, as a browser has."""

    def __init__(self, port, headers=()):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers, self.cookies = {"Accept-Encoding": "gzip", **dict(headers)}, SimpleCookie()

    def send(self, path, body=None, headers=()):
        """The response, with `body` as it was sent."""
        cookie = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        headers = {**self.headers, "Cookie": cookie, **dict(headers)}
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        response.body = response.read()
        for line in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(line)
        return response

    def get(self, path):
        """Redirects are followed."""
        response = self.send(path)
        if response.status == 302:
            return self.get(response.headers["Location"])
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")
        return response

    def text(self, path):
        response = self.get(path)
        is_packed = response.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(response.body) if is_packed else response.body).decode()

    def submit(self, path, **typed):
        """Opens the form and sends it. Returns where it leads, and fails unless it is accepted."""
        page = self.text(path)
        fields = {
            **dict(re.findall(r'<input type="\w+" name="(\w+)" value="([^"]*)"', page)),
            **dict(re.findall(r'(?s)<select name="(\w+)".*?value="(\w*)" selected', page)),
            **dict(re.findall(r'(?s)<textarea name="(\w+)"[^>]*>\n?(.*?)</textarea>', page)),
        }
        body = urlencode({name: unescape(value) for name, value in fields.items()} | typed)
        response = self.send(path, body, {"Content-Type": "application/x-www-form-urlencoded"})
        if response.status != 302:
            raise RuntimeError(f"{path} answered {response.status}")
        return response.headers["Location"]

    def sign_in(self, username="admin"):
        self.submit("/sign-in/", username=username, password=PASSWORD)
        return self

    def form_of(self, note_path):
        return re.search(r"/admin/explorer/note/\d+/change/", self.text(note_path))[0]


class Server:
    def __init__(self, process):
        self.process = process

    def wait(self):
        self.said = "".join(takewhile(lambda line: "Ctrl+C" not in line, self.process.stdout))
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.said)[1])
        return self

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def visitor(self, headers=()):
        return Visitor(self.port, headers)

    def first_admin(self, headers=()):
        """Signed in, by the link that the server printed."""
        admin, link = self.visitor(headers), re.search(r"/setup/\S+", self.said)[0]
        admin.submit(link, username="admin", password1=PASSWORD, password2=PASSWORD)
        return admin


class Site:
    """A data directory and a database. It inherits none of the developer's own."""

    def __init__(self, folder, command=MANAGE, **env):
        self.folder, self.command = Path(folder), command
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)
        }
        self.env = inherited | {"AUCTION_EXPLORER_DATA": str(folder)} | env

    def run(self, *args):
        command = [*self.command, *map(str, args)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=120)

    @contextmanager
    def starting(self, port=0):
        command = [*self.command, "serve", "--port", str(port)]
        options = {"env": self.env, "cwd": self.folder.parent, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **options) as process:
            try:
                yield Server(process)
            finally:
                process.terminate()

    @contextmanager
    def serving(self, port=0):
        with self.starting(port) as server:
            yield server.wait()
