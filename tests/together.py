"""Tables for tests, and players who use their pages."""

import re
from html import unescape

from django.test import Client

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST
from conventions.bidding import Bidding
from conventions.call import CALL
from conventions.notation import read_hand
from conventions.together.turns import Dealt
from explorer.models import BiddingTable, TableSeat
from explorer.together.starting import start_table
from tests.factories import NotebookFactory, NoteFactory

NOTES = """```bids
1N = Strong notrump {hcp 15-17, balanced}
  2C! = Stayman {hcp 8+, S 4}
    2S = Four spades {S 4+}
      4S = To play {hcp 10+, to play}
    2D = No major {any}
  3N = To play {hcp 10+, to play}
1H = Five hearts {hcp 11+, H 5+}
P = Weak {any}
```"""
# West has 16 and opens 1NT. East has 11 and four spades. By the notes: 1N-2C-2S-4S.
HANDS = {
    WEST: "AQ74.K93.KJ5.K82",
    NORTH: "T8.JT72.T964.J97",
    EAST: "KJ63.A5.Q872.QT4",
    SOUTH: "952.Q864.A3.A653",
}


def calls(text):
    return tuple(CALL[slug] for slug in text.split())


def dealt(dealer=WEST, vulnerable=(), given="", script="", hands=HANDS):
    start = Bidding(dealer, frozenset(vulnerable), calls(given))
    return Dealt(start, {seat: read_hand(hands[seat]) for seat in SEATS}, calls(script))


def small_system(body=NOTES, **fields):
    notebook = NotebookFactory(**{"public": True, **fields})
    NoteFactory(notebook=notebook, slug="openings", title="Openings", body=body)
    notebook.refresh_from_db()
    return notebook


def table_in(notebook, deals=None, seats=(WEST, EAST), users=(None, None), taken=True, **fields):
    """The seats of a new table. The first is always taken."""
    places = [
        TableSeat(direction=seat, user=user, is_taken=taken or seat == seats[0])
        for seat, user in zip(seats, users, strict=False)
    ]
    table = BiddingTable(notebook=notebook, title="Test boards", **fields)
    start_table(table, places, deals or [dealt()])
    return places


class Player:
    """One browser at one seat."""

    def __init__(self, place, client=None):
        self.place, self.client, self.url = place, client or Client(), place.get_absolute_url()
        if place.user and client is None:
            self.client.force_login(place.user)

    def page(self, number=1):
        return self.client.get(f"{self.url}{number}/").content.decode()

    def form(self, number=1):
        """The hidden fields that the board's page would post."""
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page(number)))

    def watch(self, number=1):
        """The address at which the board's page would ask for news."""
        return unescape(re.search(r'hx-get="([^"]*/news/[^"]*)"', self.page(number))[1])

    def post(self, path, fields):
        return self.client.post(f"{self.url}{path}", fields, follow=True).content.decode()

    def call(self, slug, number=1, form=None):
        return self.post(f"{number}/", {**(form or self.form(number)), "answer": slug})

    def take_back(self, number=1, form=None):
        return self.post(f"{number}/take-back/", form or self.form(number))


def bid(players, auction, number=1):
    """The players make these calls in turn, without waiting for any page."""
    for turn, slug in enumerate(auction.split()):
        player = players[turn % len(players)]
        stamp = player.place.table.boards.get(number=number).stamp
        player.client.post(f"{player.url}{number}/", {"stamp": stamp, "answer": slug})


def start(client, system="ours", **fields):
    """Sends the form that starts a table, for one board unless told otherwise."""
    sent = {"source": "random", "count": 1, "partner": "link", "side": "NS", **fields}
    return client.post(f"/s/{system}/table/", sent, follow=True)
