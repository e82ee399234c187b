import pytest

from tests.factories import NoteFactory
from tests.pages import text_of

pytestmark = pytest.mark.usefixtures("strong_club")
CLUB = "/s/strong-club"
SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"


def test_typed_hands_travel_in_the_link(client):
    typed = {"q": "1C", "west": "♠AKQ2\r\n♥A4\r\n♦KJ52\r\n♣A32", "east": ""}
    assert (
        client.get(f"{CLUB}/go/", typed)["Location"] == f"{CLUB}/auction/1C/?west=AKQ2.A4.KJ52.A32"
    )


def test_a_bad_hand_stays_in_its_box(client):
    response = client.get(f"{CLUB}/go/", {"q": "1C", "west": "AKQ2.A4.KJ52.A3"})
    assert response.status_code == 400
    assert ">AKQ2.A4.KJ52.A3</textarea>" in response.text


def test_the_json_decodes_responder(client):
    data = client.get(f"/api/strong-club/auction/{SHAPE}/?hand=AKQJ.AJ.KJ52.AJ2").json()
    assert data["shapes"] == [{"shape": "1=5=3=4", "probability": 1}]
    assert sum(layout["probability"] for layout in data["layouts"]) == pytest.approx(1)
    assert client.get(f"/api/strong-club/auction/{SHAPE}/").json()["layouts"] == []
    weak = client.get(f"/api/strong-club/auction/{SHAPE}/?hand=5432.54.5432.432").json()
    assert len(weak["layouts"]) == 200


def test_an_impossible_call_is_named(client):
    query = f"auction/{SHAPE}-3H-4D/?west=AK32.AK.AK32.K32"
    assert "4♦ cannot be true" in text_of(client.get(f"{CLUB}/{query}"))
    assert "4♦ cannot be true" in client.get(f"/api/strong-club/{query}").json()["remarks"][0]


def test_a_deal_that_cannot_exist_says_so(client):
    # Eleven controls leave opener at most 15 HCP.
    text = text_of(client.get(f"{CLUB}/deal/1C-1H-3N-5H/"))
    assert "No deal was found" in text
    assert "West’s hand is not known" in text


def test_no_hand_is_shown_for_an_answer_that_none_gives(client):
    text = text_of(client.get(f"{CLUB}/deal/1C-1H-1S-5N/"))
    assert "No truthful hand answers 5NT" in text
    assert "This hand gives" not in text


def test_table_odds_are_marked_as_estimates(client):
    (stayman,) = [
        c for c in client.get("/api/gerber/auction/1N/").json()["next"] if c["call"] == "2C"
    ]
    assert stayman["estimated"]
    assert 0.1 < stayman["probability"] < 0.4
    assert "≈" not in client.get("/s/gerber/auction/1N/").text
    assert "≈" in client.get("/s/gerber/odds/1N/").text


@pytest.mark.parametrize("page", ["deal", "contract", "deals"])
def test_no_random_hand_is_passed_off_as_fitting_a_call_without_a_condition(client, db, page):
    NoteFactory(notebook__slug="ours", notebook__public=True, body="```bids\n1N = 15-17\n```")
    assert "West’s 1NT no condition" in text_of(client.get(f"/s/ours/{page}/1N/"))
    typed = client.get("/s/ours/deal/1N/?west=AK32.KQ2.K32.432")
    assert "east=" in typed["Location"]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("1N = Strong {hcp 15-17}", "West’s hand fits none of these calls."),
        ("1N = Strong", "The notes give these calls no conditions"),
        ("1N = Strong {hcp 15-17}\n#USE judgement", "The notes leave this hand to judgement."),
        ("", "The notes have no agreement for the next call."),
    ],
)
def test_the_json_says_why_there_is_no_bid_as_the_page_does(client, rows, said):
    NoteFactory(notebook__slug="ours", notebook__public=True, body=f"```bids\n{rows}\n```")
    data = client.get("/api/ours/auction/?hand=5432.432.432.432").json()
    assert data["bid"] is None
    assert said in " ".join(data["remarks"])
    assert text_of(client.get("/s/ours/auction/?west=5432.432.432.432")).count(said) == 1


@pytest.mark.parametrize(
    ("query", "said"),
    [("1C-1N-3N-P/?hand=", "The auction is over."), ("1C/?west=", "East is to call")],
)
def test_the_json_says_when_no_hand_is_to_call(client, query, said):
    data = client.get(f"/api/strong-club/auction/{query}AKQJ.AJ.KJ52.AJ2").json()
    assert said in data["remarks"][0]


def test_the_decoder_names_the_liars_that_it_leaves_out(client):
    text = text_of(client.get(f"{CLUB}/auction/1C-1H-1S-1N-2C-2S-2N-3N/"))
    assert "These figures leave out 5=6=2=0" in text


@pytest.mark.parametrize(("calls", "passed"), [("P-1C-1N-2C", True), ("1C-1N-2C", False)])
def test_the_page_and_the_json_say_when_the_odds_are_approximate(client, calls, passed):
    remark = "The chances of shapes and honours are approximate"
    opener = "east" if passed else "west"
    page = text_of(client.get(f"{CLUB}/auction/{calls}/?{opener}=AKQ2.J4.AKJ5.832"))
    assert (remark in page) == ("≈" in page) == passed
    found = client.get(f"/api/strong-club/auction/{calls}/").json()
    assert (remark in " ".join(found["remarks"])) == found["approximate"] == passed
    assert {call["estimated"] for call in found["next"]} == {passed}


@pytest.mark.parametrize(
    ("calls", "hand", "bid"),
    [
        ("1N-2H-2S", "KQ943.63.63.QJT3", "P"),
        ("1N-2H-2S", "J98543.T76.6.Q43", "P"),
        ("1N-2H-2S", "KJT954.T76.6.A43", "3S"),
        ("1C-1D-1N-2D-2H", "T76.KQT954.6.843", "3H"),
    ],
)
def test_a_six_card_major_worth_an_invitation_is_not_told_to_pass(client, calls, hand, bid):
    assert client.get(f"/api/strong-club/auction/{calls}/?vul=we&hand={hand}").json()["bid"] == bid


def test_the_cards_that_a_hand_holds_are_named_before_those_that_it_lacks(client):
    calls = "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4H"
    text = text_of(client.get(f"{CLUB}/auction/{calls}/?east=6.QJT32.T63.AKQ4"))
    assert "This hand has the ♣AK and no ♥A or ♥K." in text


def test_the_reason_for_a_zoom_names_the_bid_that_it_counts_from(client):
    text = text_of(client.get(f"{CLUB}/auction/1C-2C-2D-3H/"))
    assert "from 3♦: that bid shows 5332." in text


def test_the_decoder_says_when_a_row_takes_hands_from_the_relay(client):
    body = "```bids\n1C = Strong\n  P = Spades {S 7+}\n  #USE relay\n```"
    NoteFactory(notebook__slug="ours", notebook__public=True, body=body)
    assert "no allowance for the hands" in text_of(client.get("/s/ours/auction/1C-1H/"))
    assert "no allowance for the hands" not in text_of(client.get(f"{CLUB}/auction/1C-1H/"))


def test_rare_shapes_are_not_said_to_be_impossible(client):
    assert "together under 0.001%" in text_of(client.get(f"{CLUB}/shapes/?q=9400"))
