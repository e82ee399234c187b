"""What the note form teaches: tables to start from, and the syntax card."""

from typing import NamedTuple


class Starter(NamedTuple):
    """A table that works by itself, and beside all the others."""

    name: str
    rows: str

    @property
    def text(self) -> str:
        return f"```bids\n{self.rows.strip()}\n```"


class Lesson(NamedTuple):
    rows: str
    says: str


STARTERS = [
    Starter(
        "Openings",
        """
#PRIORITY 1N 1S 1H 1D 1C
1C = Natural, or the better minor {hcp 12+}
1D = Natural {hcp 12+, D >= C}
1H = Five-card major {hcp 12+, H 5+, longest H}
1S = Five-card major {hcp 12+, S 5+, longest S}
1N = Balanced {hcp 15-17, balanced}
2M = Weak two {hcp 6-10, M 6}
P = No opening {any}
""",
    ),
    Starter(
        "Responses to 1NT",
        """
1N-
#PRIORITY 2H 2D
2C = Stayman {hcp 8+, H 4 or S 4, forcing}
  2D! = No major {H 0-3, S 0-3}
  2M = Four cards {M 4+}
2D! = Transfer {H 5+, forcing}
  2H = As asked {any}
2H! = Transfer {S 5+, forcing}
  2S = As asked {any}
2N = Invites game {hcp 8-9, invitational}
  3N = Accepts {maximum, to play}
  P = Declines {any}
3N = Game {hcp 10+, to play}
P = Weak {any}
""",
    ),
    Starter(
        "Raises of a major",
        """
1M-
raise = Simple raise {hcp 6-9, M 3+}
jump raise = Limit raise {hcp 10-12, M 3+, invitational}
  game = Accepts {hcp 14+, to play}
  P = Declines {any}
game = Values for game {hcp 13+, M 3+, to play}
""",
    ),
    Starter(
        "They overcall",
        """
1M-(suit up to 2S)-
raise = Competing {hcp 6-9, M 3+}
cue! = Good raise {hcp 10+, M 3+, forcing}
X = Takeout {hcp 10+}
P = Nothing to say {any}
""",
    ),
    Starter(
        "Defence to 1NT",
        """
(1N)-
X = Penalty {hcp 15+}
2C! = Both majors {hcp 9-14, H 4+, S 4+, forcing}
  2H = Prefers hearts {H >= S}
  2S = Prefers spades {any}
2DHS = Natural {hcp 9-14, suit 6+}
P = Nothing to say {any}
""",
    ),
]

CARD = {
    "Rows": [
        Lesson(
            "2H = Weak two {hcp 6-10, H 6}",
            "A call, your words, and in braces the hands that make it. "
            "With no heading, it is an opening.",
        ),
        Lesson(
            "1N-\n2D! = Transfer {H 5+}\n  2H = As asked {any}",
            "A heading gives the auction so far, and a blank line ends its table. "
            "Indent partner’s answer. ! is an alert.",
        ),
        Lesson(
            "1M-\n2M = Raise {hcp 6-9, M 3+}",
            "M is either major, and m either minor. P, X and XX are pass, double and redouble.",
        ),
        Lesson(
            "#PRIORITY 1N\n1C = Any opening {hcp 12+}\n1N = Strong {hcp 15-17, balanced}",
            "A hand makes the first call that it fits, from the top. "
            "#PRIORITY names calls to try before the rest.",
        ),
    ],
    "In the braces": [
        Lesson(
            "2N = Strong {hcp 20-21, balanced}\n3C = Pre-empt {hcp 5-9, C 7+, not S 4+}",
            "A comma means “and”, and you may write “or”. "
            "There are also points, losers, aces, stopper H and shape 4441.",
        ),
        Lesson(
            "1S-\n2C = Natural {hcp 12+, C 4+, game forcing}\n4S = Weak {S 5+, to play}",
            "Also forcing and invitational. Nobody passes a force, and partner passes “to play”.",
        ),
        Lesson(
            "1S = Natural {hcp 12+, S 5+}\n  4S = Game {fit, combined 25+}",
            "Both hands, from what partner has shown. Also maximum and minimum.",
        ),
        Lesson(
            "3N = Gambling {~ hcp 9-12}",
            "A promise: it says what the call shows, but no hand is told to make it.",
        ),
    ],
    "Many auctions at once": [
        Lesson(
            "1H-(suit up to 2S)-\ncue = Good raise {hcp 10+, H 3+}\n"
            "notrump = Natural {hcp 8-11, stopper theirs}",
            "Their calls go in brackets: (2C), (X) or (any). "
            "Ours may be raise, jump raise, new suit, jump shift, rebid or game.",
        ),
        Lesson(
            "1N-(X)-\n#SYSTEM ON\n\n(1C)-1N-\n#AS AFTER 1N",
            "Bid as if they had passed, or as after another auction.",
        ),
        Lesson(
            "#USE keycard trumps=agreed",
            "Once, with no heading: 4NT asks for key cards wherever a suit is agreed.",
        ),
    ],
}
