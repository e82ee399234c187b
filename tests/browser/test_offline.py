"""The offline copy, opened from a file."""

from playwright.sync_api import expect

from tests.browser.tools import check_page
from tests.factories import NoteFactory

HOSTILE = "</script><!--<script><img src=x>"
TABLES = f"""A cue bid is explained [elsewhere](../other/). Try 1N-2C.

```bids
1C = Strong {{hcp 16+}}
  #USE relay
1D = {HOSTILE}
#VUL N0
1N = Weak {{hcp 12-14}}
#VUL Y0
1N = Sound {{hcp 15}}
#VUL 00

1N-
2C = Stayman {{hcp 8+, h 4 or hcp 10+, s 4}}
```"""


def test_the_file_works_with_no_network_and_reads_with_no_script(
    phone, browser, client, db, tmp_path, monkeypatch
):
    monkeypatch.setattr("explorer.pages.offline.positions.MOST_CALLS", 1500)
    monkeypatch.setattr("explorer.pages.crib_sheet.MOST_RELAY_CALLS", 10)
    note = NoteFactory(notebook__slug="ours", notebook__public=True, title="Openings", body=TABLES)
    NoteFactory(notebook=note.notebook, slug="other", body="Other words")
    path = tmp_path / "ours.html"
    path.write_bytes(client.get("/s/ours/export/html/").content)
    requests = []
    phone.on("request", lambda request: requests.append(request.url))
    phone.goto(path.as_uri())
    view = phone.locator(".view.current")

    def tap(name):
        phone.get_by_role("link", name=name).first.click()

    expect(view).to_contain_text(HOSTILE)
    tap("Weak")
    view.get_by_label("The exact rule for 2♣").click()
    expect(view.get_by_text("10+ HCP")).to_be_visible()
    check_page(phone, phone_scheme="dark")
    phone.go_back()
    phone.get_by_role("link", name="We", exact=True).click()
    expect(view).to_contain_text("Sound")
    tap("Strong")
    tap("Hearts, alone or with clubs")
    tap("5+ hearts and 4+ clubs")
    tap("Undo")
    expect(phone).to_have_url(f"{path.as_uri()}#/1C-1N-2C?vul=we")

    tap("Search")
    for query, found in [("1c (x) 1n 2c", "Not in this file"), ("1n p 2c", "Stayman"),
                         ("1n 3s", "No agreement"), ("2c 1c", "not higher"),
                         ("stayman", "1NT-2♣"), ("cue-bid", "cue bid")]:  # fmt: skip
        phone.get_by_role("searchbox").fill(query)
        expect(view).to_contain_text(found)
    tap("Openings")
    tap("elsewhere")
    expect(view).to_contain_text("Other words")
    phone.goto(f"{path.as_uri()}#/1C-(X)-1N")
    expect(view).to_contain_text("changes no step of the relay, so follow it as 1♣-1NT")
    assert {url.partition("#")[0] for url in requests} == {path.as_uri()}

    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(path.as_uri())
        expect(plain.get_by_text("Other words")).to_be_visible()
        expect(plain.locator("#crib").get_by_text("Stayman").first).to_be_visible()
