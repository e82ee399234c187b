import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from tests.factories import NotebookFactory, NoteFactory
from tests.pages import text_of

pytestmark = pytest.mark.django_db

URL = "/s/ours/review/"
TABLE = """```bids
1C = Strong {hcp 16+}
  1D = Negative {hcp 0-7}
  1N = Hearts {hcp 8+, H 5+}
    2C = Minimum {hcp 16-18}
  4H = To play
P = Weak {hcp 0-15}
```"""
# North has 21 HCP, and South 10 with five hearts.
N, E, S, W = "AKQ2.A4.KJ52.A32", "JT98.J98.AQ9.JT8", "6.KQT32.T63.KQ94", "7543.765.874.765"


def game(calls, number=1, dealer="N", first="N", more=""):
    return (
        f'[Board "{number}"]\n[Dealer "{dealer}"]\n[Vulnerable "NS"]\n{more}'
        f'[Deal "{first}:{N} {E} {S} {W}"]\n[Auction "{dealer}"]\n{calls}\n\n'
    )


@pytest.fixture(autouse=True)
def ours():
    return NoteFactory(notebook=NotebookFactory(slug="ours", public=True), body=TABLE).notebook


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options, system="ours"):
        (path := tmp_path / "set.pbn").write_text(text, "utf-16")
        call_command("review", system, str(path), *options)
        return capsys.readouterr()

    return run


def link(response, label):
    return unescape(re.search(rf'href="([^"]+)"[^>]*>{label}', response.text)[1])


@pytest.mark.parametrize(
    ("calls", "verdict", "finding"),
    [
        ("1C Pass 1NT", "within", "Within the system so far: the record stops before"),
        ("1C Pass 1NT X AP", "unchecked", "call. All your other calls are within the system."),
        ("1C Pass 4H AP", "unchecked", "After 1♣, South’s 4♥ could not be checked: the notes give"),
        ("1C Pass 1NT X AP", "unchecked", "opponents’ call. Nor could 1 later call."),
        ("1C Pass 1D AP", "left", "After 1♣, South called 1♦. The system calls 1NT (Hearts)."),
        ("AP", "left", "As dealer, North passed. The system calls 1♣ (Strong)."),
        ("1C 1S 2H AP", "no-agreement", "South called 2♥. The notes have no agreement here."),
        ("1C Pass 1NT Pass 2C", "misfit", "North called 2♣, which does not fit the hand."),
        ("", "no-auction", "No calls to check."),
    ],
)
def test_each_kind_of_finding_is_told_apart(run, calls, verdict, finding):
    (board,) = json.loads(run(game(calls), "--json").out)
    assert board["verdict"] == verdict
    assert finding in board["finding"]


def test_a_board_with_a_missing_hand_is_not_called_within_the_system(run):
    text = game("1C Pass 1D AP").replace(f"{E} {S} {W}", "- - -")
    (board,) = json.loads(run(text, "--json").out)
    assert board["verdict"] == "unchecked"
    first = {"index": 2, "seat": "S", "call": "1D", "cause": "the hand is not known"}
    assert board["unchecked"][0] == first


def test_the_page_marks_each_unchecked_call_and_opens_before_the_first(client):
    response = client.post(URL, {"text": game("1C Pass 4H AP")})
    assert "South 4♥ To play Not checked: the notes give it no condition" in text_of(response)
    assert "Within the system" not in response.text
    assert link(response, "Open before that call").startswith("/s/ours/auction/1C/?")


def test_an_example_says_which_call_was_not_checked(client, ours):
    ours.examples.create(slug="game", title="Game", west=N, east=S, auction="1C-4H-P")
    assert "East’s 4♥ could not be checked" in text_of(client.get("/s/ours/examples/game/"))


@pytest.mark.parametrize(
    ("auction", "start"),
    [
        ("1C-1N-P", ""),
        ("1N-(2H)-2N-3C-P", "1N-(2H)/"),
        ("(2H)-X-2N-3C-P", "(2H)/"),
        ("(P)-1C-P", "(P)/"),
        ("1C-(1S)-2H-(2S)-4H-P", "1C-(1S)-2H-(2S)/"),
    ],
)
def test_bidding_an_example_yourself_keeps_the_opponents_calls(client, ours, auction, start):
    ours.examples.create(slug="it", title="It", west=N, east=S, auction=auction, vul="we")
    url = link(client.get("/s/ours/examples/it/"), "Bid these hands yourself")
    assert url == f"/s/ours/auction/{start}?west={N}&east={S}&vul=we"


def test_the_json_has_all_four_seats_and_corrupt_boards_go_to_standard_error(run):
    said = run(game("1S 1C", 4) + game("Pass 1C X 1D", 5, "W"), "--json")
    (board,) = json.loads(said.out)
    assert (board["board"], board["dealer"], board["calls"]) == (5, "W", ["P", "1C", "X", "1D"])
    assert board["hands"] == {"N": N, "E": E, "S": S, "W": W}
    assert board["departure"] == {"index": 3, "seat": "S", "call": "1D", "system_call": None}
    assert "Board 4: 1♣ is lower than 1♠." in said.err


def test_the_command_reviews_the_chosen_side(run):
    text = game("1C Pass 1D AP", dealer="E", first="E")
    assert "West called 1♦. The system calls 1NT" in run(text, "--seats", "EW").out


def test_the_command_reviews_a_bundled_system_before_the_first_start(run):
    said = run(game("1NT AP"), system="strong-club")
    assert "The system calls 2NT" in said.out
    assert "bundled copy" in said.err


def test_a_file_and_a_pasted_link_are_both_reviewed_on_every_page(client):
    upload = SimpleUploadedFile("set.pbn", game("1C AP", 1).encode())
    first = client.post(URL, {"file": upload, "text": f"[hv=b=2&n={N}&a=1cp1n]"})
    again = client.post(URL, {"carried": first.context["carried"]})
    assert re.findall(r"<h2>Board (\d+)", again.text) == ["1", "2"]
    assert "No board was found" not in first.text


def test_a_shortened_link_beside_a_file_is_not_passed_over_in_silence(client):
    upload = SimpleUploadedFile("set.pbn", game("1C AP").encode())
    response = client.post(URL, {"file": upload, "text": "https://short.example/abc"})
    assert "No board was found in the pasted text." in response.text


def test_a_contract_is_told_in_the_boards_own_seats(run):
    bid, bare = json.loads(run(game("1C Pass 4H X AP") + f"[hv=n={N}&a=-4se]", "--json").out)
    assert bid["contract"] == {"bid": "4H", "doubled": "X", "declarer": "S"}
    assert bare["finding"] == "No calls to check: only the contract is recorded, 4♠ by East."


def test_a_file_over_10_mb_is_refused(run, client):
    with pytest.raises(CommandError, match="over 10 MB"):
        run(" " * 6_000_000)
    response = client.post(URL, {"text": game("AP")}, CONTENT_LENGTH="11000000")
    assert (response.status_code, "over 10 MB" in response.text) == (400, True)
    assert not response.wsgi_request._read_started


@pytest.mark.parametrize(
    ("text", "seats", "url"),
    [
        (game("1C AP"), "NS", f"1C-P/?west={N}&east={S}&vul=we"),
        (game("Pass Pass 1C", dealer="S"), "NS", f"P-1C/?west={S}&east={N}&vul=we"),
        (game("1C X", dealer="N"), "EW", f"(1C)-X/?west={E}&east={W}&vul=they"),
        (game("Pass Pass Pass 1C", dealer="E"), "NS", f"(P)-P-1C/?west={S}&east={N}&vul=we"),
    ],
)
def test_a_board_opens_in_the_explorer_with_our_first_caller_as_west(client, text, seats, url):
    response = client.post(URL, {"text": text, "seats": seats})
    assert link(response, "Open in the explorer") == f"/s/ours/auction/{url}"
    assert client.get(f"/s/ours/auction/{url}").status_code == 200


def test_a_name_follows_the_pair_as_it_changes_direction(client):
    text = (
        game("1C Pass 1D AP", 1, more='[North "<b>Zoë"]')
        + game("1C Pass 1D AP", 2, "E", "E", more='[East "<b>Zoë"]')
        + game("1C AP", 3)
    )
    upload = SimpleUploadedFile("set.pbn", text.encode("cp1252"))
    response = client.post(URL, {"file": upload, "player": "<b>zoe\u0308 "})
    page = text_of(response)
    assert "2 The system calls something else" in page
    assert "1 Played by others" in page
    assert "West 1♦ Negative" in page
    assert "<b>Zo" not in response.text


def test_a_long_set_is_paged_and_filtered_without_being_sent_again(client):
    text = "".join(game("1C Pass 1NT AP", n) for n in range(1, 45)) + game("AP", 45)
    first = client.post(URL, {"text": text + game("1C 1C", 46)})
    assert first.text.count("<article") == 40
    assert "Board 46: 1♣ has already been bid." in first.text
    carried = {"carried": first.context["carried"]}
    assert client.post(URL, carried | {"page": 2}).text.count("<article") == 5
    assert re.findall(r"<h2>Board (\d+)", client.post(URL, carried | {"show": "left"}).text) == [
        "45"
    ]


def test_only_an_editor_can_save_a_board_as_an_example(client, admin_client, ours):
    form = {"text": game("1C Pass 1NT AP", 9)}
    assert "Save as example" not in client.post(URL, form).text
    url = link(admin_client.post(URL, form), "Save as example")
    filled = admin_client.get(url).context["adminform"].form.initial
    admin_client.post(url, filled | {"slug": "nine"})
    saved = ours.examples.get()
    assert (saved.west, saved.east, saved.auction, saved.vul) == (N, S, "1C-1N-P", "we")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({}, "Choose a file"),
        ({"text": "Dear partner"}, "No board was found"),
        ({"carried": "stale"}, "out of date"),
        ({"text": game("AP"), "seats": "NE"}, "not a side"),
    ],
)
def test_bad_input_names_its_cause(client, form, message):
    response = client.post(URL, form)
    assert (response.status_code, message in response.text) == (400, True)


def test_a_private_system_reviews_and_deals_nothing_for_a_stranger(client):
    NotebookFactory(slug="secret")
    assert client.post("/s/secret/review/", {"text": game("AP")}).status_code == 404
    assert client.get("/s/secret/deals/").status_code == 404


def test_other_calls_are_not_said_to_be_within_the_system_if_a_bid_is_unchecked(run):
    (board,) = json.loads(run(game("1C Pass 4H AP"), "--json").out)
    assert "within the system" not in board["finding"]


def test_a_run_of_unchecked_passes_is_explained_once(run, client):
    page = client.post(URL, {"text": game("1C Pass 1NT X Pass 2S Pass 3S AP")}).text
    assert page.count("Not checked: ") == 1
    assert page.count('title="Not checked"') == 4


def test_a_shortened_link_among_others_is_listed(run):
    result = run(f"[hv=n={N}&a=1c]\nhttps://tinyurl.com/abc\nsee https://example.org/club")
    assert result.out.startswith("Unnumbered board: ")
    assert result.err == "Record 2: the link holds no cards, and links are never fetched.\n"
