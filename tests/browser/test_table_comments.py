from playwright.sync_api import expect

from tests.browser.tools import check_page
from tests.together import Player, bid, small_system, table_in


def test_a_comment_outlasts_news_a_reload_and_a_failed_post(live_server, transactional_db, phone):
    west, east = map(Player, table_in(small_system()))
    bid([west, east], "1N 3N")
    phone.goto(f"{live_server.url}{west.url}1/")
    west.call("P")  # As in another tab, so that the result comes as news.
    box, said = phone.get_by_label("Your comment"), phone.locator(".comment-text")
    box.fill("Why not\nStayman?")
    east.post("1/comments/", {"text": "Sorry"})
    expect(said).to_have_text(["Sorry"])
    expect(box).to_have_value("Why not\nStayman?")
    phone.reload()
    expect(box).to_have_value("Why not\nStayman?")

    phone.route("**/comments/", lambda route: route.abort(), times=1)
    phone.get_by_role("button", name="Send").press("Enter")
    expect(phone.locator("#toast")).to_contain_text("cannot be reached")
    phone.get_by_role("button", name="Send").press("Enter")
    expect(said).to_have_text(["Sorry", "Why not\nStayman?"])
    expect(box).to_have_value("")
    check_page(phone, "dark")

    phone.on("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Delete").click()
    expect(said).to_have_text(["Sorry"])
    phone.get_by_role("link", name="Summary", exact=True).click()
    expect(phone.get_by_role("link", name="1 comment")).to_be_visible()
    check_page(phone)
