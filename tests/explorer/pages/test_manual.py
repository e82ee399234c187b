"""The manual on the site is the files of docs/, and every link in it leads somewhere."""

import re
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from tests.factories import MemberFactory
from tests.servers import ROOT

pytestmark = pytest.mark.django_db


def test_every_file_is_reached_from_the_contents_and_every_link_and_anchor_resolves(client):
    pages, waiting = {}, [("/help/", "the masthead")]
    while waiting:
        link, source = waiting.pop()
        parts = urlsplit(link)
        if parts.path not in pages:
            response = client.get(parts.path)
            assert response.status_code == 200, f"{link} in {source}"
            pages[parts.path] = html = response.text.partition("<main")[2]
            assert html.count("<h1") == 1
            assert ' style="' not in html
            for href in map(unescape, re.findall(r'<a href="([^"]*)"', html)):
                if not urlsplit(href).scheme:
                    waiting.append((urljoin(parts.path, href), parts.path))
        if parts.fragment:
            assert f' id="{unquote(parts.fragment)}"' in pages[parts.path], f"{link} in {source}"
    names = {file.stem for file in ROOT.glob("docs/*.md")} - {"README"} | {"changelog"}
    assert set(pages) == {"/help/", *(f"/help/{name}/" for name in names)}


def test_every_link_into_the_manual_from_a_template_resolves(client):
    text = "".join(file.read_text("utf-8") for file in ROOT.glob("templates/**/*.html"))
    links = re.findall(r"""(?:"/help/|'help-page' ')([\w-]+)(?:/|' %\})(?:#([\w-]+))?""", text)
    assert links
    for name, anchor in set(links):
        response = client.get(f"/help/{name}/")
        assert response.status_code == 200, name
        assert not anchor or f' id="{anchor}"' in response.text


def test_a_new_file_is_listed_and_its_text_stays_text(client, settings, tmp_path):
    settings.ASSET_DIR = tmp_path
    (tmp_path / "docs").mkdir()
    (tmp_path / "CHANGELOG.md").write_text("# Changelog")
    (tmp_path / "docs/README.md").write_text("# Help\n\n[Releases](../CHANGELOG.md)")
    (tmp_path / "docs/leads.md").write_text(
        "# Opening leads\n\n## Fourth best?\n\n<b>Low</b>\n\n## Fourth best?\n\n"
        "```bids\n1N = <i>\n```\n\n| A |\n|--:|\n| [Up](README.md#top) |"
    )
    contents = client.get("/help/").text
    assert '<a href="/help/leads/">Opening leads</a>' in contents
    assert contents.count("/help/changelog/") == 1
    page = client.get("/help/leads/").text
    assert re.findall(r'<h2 id="(.*?)"', page) == ["fourth-best", "fourth-best-1"]
    assert "&lt;b&gt;Low" in page
    assert "1N = &lt;i&gt;" in page
    assert '<td class="align-right"><a href="/help/#top">' in page


@pytest.mark.parametrize("name", ["nothing", "readme", "explorer.md", "..%2Fpyproject"])
def test_any_other_name_is_not_found(client, name):
    assert client.get(f"/help/{name}/").status_code == 404


def test_the_site_and_the_admin_each_link_to_it_once(client):
    member = MemberFactory(user__admin=True)
    client.force_login(member.user)
    for path in ("/", f"/s/{member.notebook.slug}/auction/", "/admin/"):
        assert client.get(path).text.count('href="/help/"') == 1, path
