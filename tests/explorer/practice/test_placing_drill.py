import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from conventions.deals.trial import Trial
from explorer.models import Attempt, RuleCard
from tests.factories import NotebookFactory, NoteFactory, UserFactory
from tests.pages import shows, text_of
from tests.placing_drill import MAXIMUM, MINIMUM, NOTE, RELAYER, action_of, call, first_page

MENU = "/s/ours/practice/"


@pytest.fixture(autouse=True)
def note(db):
    return NoteFactory(notebook=NotebookFactory(slug="ours", public=True), body=NOTE)


@pytest.fixture
def player(client):
    client.force_login(UserFactory())
    return client


def marks():
    return list(Attempt.objects.values_list("right", flat=True))


def test_the_menu_offers_it_for_the_system_and_inside_a_relay_only(client):
    for query, is_offered in (("", True), ("?from=1N-2C-2D", True), ("?from=1N-2C-2D-3N", False)):
        assert ("Place the contract" in client.get(MENU + query).text) == is_offered


def test_the_vulnerability_varies_unless_the_start_was_chosen(client):
    def dealt(query):
        link = urlsplit(client.get(f"{MENU}next/?drill=place&them=ours{query}").url)
        assert "west" not in link.query
        return link.path, parse_qs(link.query).get("vul", ["none"])[0]

    assert len({dealt("")[1] for _ in range(12)}) > 1
    assert dealt("&from=1N-2C-2H&vul=we") == (f"{MENU}place/1N-2C-2H/", "we")


def test_partners_hand_is_in_nothing_that_is_sent_before_the_end(client):
    pages = [first_page(client)]
    for answer in ("2H", "4D"):
        pages.append(call(client, pages[-1], answer))
    for page in [*pages, call(client, pages[-1], "1C")]:
        assert shows(page, RELAYER)
        assert not shows(page, MINIMUM)
        assert "west=" not in page.text + str(getattr(page, "redirect_chain", ""))
    end = call(client, pages[-1], "4S")
    assert shows(end, MINIMUM)
    assert f'/auction/1N-2C-2D-2H-2N-4D-4H-4S-P/?west={MINIMUM}&amp;east={RELAYER}"' in end.text
    assert "A suggestion, not an agreement" in text_of(end)


def test_two_hands_that_answer_alike_get_the_same_page(client):
    def but_for_secrets(page):
        return re.sub(r'deal(=|%3D)\w+|csrfmiddlewaretoken" value="\w+', "", page.text)

    one, other = first_page(client), first_page(client, MAXIMUM)
    assert but_for_secrets(one) == but_for_secrets(other)


def test_a_link_that_is_edited_to_end_the_auction_shows_no_hand(client):
    page = client.get(action_of(first_page(client)).replace("2D/", "2D-3N-P/"))
    assert page.status_code == 400
    assert "cannot be read" in page.text
    assert not shows(page, MINIMUM)


def test_the_link_at_the_end_gives_partner_the_same_hand_from_its_start(client):
    end = call(client, call(client, first_page(client), "2H"), "3N")
    link = unescape(re.search('aria-label="The link" value="(.*?)"', end.text)[1])
    partner = Client()
    page = partner.get(link)
    assert "/place/1N-2C-2D/" in action_of(page)
    assert not shows(page, MINIMUM)
    assert shows(call(partner, page, "3N"), MINIMUM)


def test_a_hand_counts_once_in_its_own_tally_and_against_no_rule(player):
    page = first_page(player)
    for answer in ("7N", "7N", "3N"):  # A double tap, and then Back.
        end = call(player, page, answer)
        assert "You have placed 0 of 1 contract well" in text_of(end)
        assert ("This try is not counted" in end.text) == (answer == "3N")
    assert marks() == [False]
    assert not RuleCard.objects.exists()
    progress = text_of(player.get(f"{MENU}progress/"))
    assert "You have no answers" not in progress
    assert "0 of 1 contract" in progress
    assert "Forget my history" in progress


def test_a_sound_game_is_counted_as_well_placed(player):
    call(player, call(player, first_page(player), "4D"), "4S")
    assert marks() == [True]


def test_a_question_cannot_be_taken_back_once_its_answer_was_heard(player):
    page = first_page(player)
    asked = call(player, page, "2H")
    assert "stands" not in call(player, page, "2H").text
    again = call(player, page, "3N")
    assert "that call stands" in again.text
    assert action_of(again) == action_of(asked)
    assert not marks()


def test_a_call_whose_meaning_was_edited_meanwhile_is_asked_again(player, note):
    page = first_page(player)
    note.body = NOTE.replace("4H 4S = slam try", "4H 4S = to play")
    note.save()
    again = call(player, page, "4S")
    assert "The notes have changed" in again.text
    assert not marks()
    assert shows(call(player, again, "4S"), MINIMUM)


def test_an_edit_that_partners_hand_no_longer_fits_ends_the_question(client, note):
    page = first_page(client)
    note.body = NOTE.replace("15-17", "16-18")
    note.save()
    assert "This question cannot be asked" in call(client, page, "3N").text


@pytest.fixture
def spades_fail(monkeypatch):
    """A solver that finds nine tricks in every strain, twenty deals at a time."""

    def solve_more(trial, seconds):
        return replace(trial, tricks=dict.fromkeys(trial.tricks, [9] * (trial.solved + 20)))

    monkeypatch.setattr(Trial, "solve_more", solve_more)
    monkeypatch.setattr("explorer.pages.placing.is_installed", lambda: True)


def news(client, page):
    return client.get(unescape(re.search(r'hx-get="([^"]*placing/[^"]*)"', page.text)[1]))


def four_spades(client):
    return call(client, call(client, first_page(client), "4D"), "4S")


def test_the_tally_follows_the_solvers_verdict_and_a_reload_shows_both(player, spades_fail):
    end = four_spades(player)
    assert "placed 1 of 1" in text_of(end)
    for page in (news(player, end), player.get(end.redirect_chain[-1][0])):
        assert "Better in notrump" in page.text
        assert "placed 0 of 1" in page.text
    assert marks() == [False]


def test_a_tab_that_is_behind_does_not_take_the_mark_back(player, spades_fail):
    end = four_spades(player)
    news(player, news(player, end))
    assert "on 40 deals" in news(player, end).text


def test_the_solver_marks_neither_a_second_try_nor_another_players(player, spades_fail):
    end, other = four_spades(player), Client()
    other.force_login(UserFactory())
    call(other, first_page(other), "7N")
    second = call(player, first_page(player), "7N")
    for client, page in ((player, second), (other, end), (Client(), end)):
        assert "Solved double dummy" in news(client, page).text
    stored = Attempt.objects.order_by("pk")
    assert [(each.right, each.score["tricks"][0][1]) for each in stored] == [
        (True, []),
        (False, []),
    ]


def test_the_sites_contract_comes_with_its_result(client, spades_fail):
    end = call(client, first_page(client), "7N")
    assert re.search(r"would have reached .*, which makes .* better than yours", text_of(end))
    result = re.search(r'id="suggested-result".*?>makes (.*?) of', news(client, end).text)[1]
    assert unescape(result) == ("<5%" if re.search("reached 4", text_of(end)) else ">95%")


def test_a_sign_in_that_ends_during_a_hand_is_pointed_out(player):
    page = first_page(player)
    fields = dict(re.findall('type="hidden" name="(.*?)" value="(.*?)"', page.text))
    player.logout()
    end = player.post(action_of(page), {**fields, "answer": "3N"}, follow=True)
    assert "Your sign-in has ended" in end.text
    assert "this hand is not counted" in end.text
    assert "signed-in" not in first_page(player).text


def test_a_turn_says_how_to_reach_a_suit_game_and_what_a_pass_would_play(client):
    page = first_page(client)
    assert "For 4♥ or 4♠, start with 4♦." in text_of(page)  # 5♣ and 5♦ are to play.
    assert text_of(page).count("then you pass or name the contract") == 1
    assert "<kbd>2</kbd> then <kbd>H</kbd></p>" in page.text
    assert 'aria-current="page">Practice' in page.text
    signalled = call(client, page, "4D")
    assert "Pass: play 4♥" in text_of(signalled)
    assert "start with" not in text_of(signalled)
    assert "<kbd>4</kbd> then <kbd>S</kbd>, or <kbd>P</kbd></p>" in signalled.text


def test_one_control_is_singular_and_the_vulnerability_is_a_sentence(client, note):
    note.body = NOTE.replace("0-3, 4 and so on", "0, 1 and so on").replace("15-17", "5-17")
    note.save()
    words = text_of(client.get(f"{MENU}place/1N-2C-2D-2H-2N/?east={RELAYER}&vul=they"))
    assert "1 control" in words
    assert "1 controls" not in words
    assert "They are vulnerable." in words
