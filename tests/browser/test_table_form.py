from playwright.sync_api import expect

from explorer.models import BiddingTable
from tests.browser.tools import check_page


def test_the_form_shows_only_the_fields_for_the_chosen_boards(site, phone):
    phone.goto(f"{site}/s/gerber/auction/1N/")
    phone.get_by_role("link", name="Bid together").click()
    expect(phone.get_by_label("Start after")).to_have_value("1N")
    expect(phone.get_by_label("A PBN or LIN file")).to_be_hidden()
    check_page(phone)
    phone.get_by_label("A file").check()
    expect(phone.get_by_label("A PBN or LIN file")).to_be_visible()
    expect(phone.get_by_label("Start after")).to_be_hidden()


def test_back_and_resend_finds_the_same_table_unless_a_choice_has_changed(site, tab):
    def deal():
        tab.get_by_role("button", name="Deal the boards").press("Enter")
        expect(tab.get_by_label("Partner’s link")).to_be_visible()
        tab.go_back(wait_until="commit")
        expect(tab.get_by_label("How many")).to_be_visible()
        tab.wait_for_function("() => document.readyState === 'complete'")
        return BiddingTable.objects.count()

    tab.goto(f"{site}/s/gerber/table/")
    assert [deal(), deal()] == [1, 1]
    tab.get_by_label("How many").select_option("2")
    assert deal() == 2
