"""A second working of the relay, to check the engine against.

It shares no code with the engine and goes about the job differently: shape is a table of literal
bids, copied from the rules, where the engine counts steps. Hands are `S.H.D.C`, all spots named.
"""

from functools import cache
from itertools import combinations, product
from math import comb, prod

S, H, D, C = SUITS = range(4)
RANKS = "AKQJT98765432"
BIDS = [level + strain for level in "1234567" for strain in "CDHSN"]
ALL_SHAPES = [shape for shape in product(range(14), repeat=4) if sum(shape) == 13]

# Patterns end in * where the bid is the highest answer to its relay, and so zooms into controls.
ONE_SUITERS = {"5332": "3D", "6331": "3H", "7231": "3S", "7321": "3N", "7330": "4C*"}
EVEN_ONE_SUITERS = {"6322": "3C 3H", "7222": "3C 3S*", "6223": "2S 3C 3H", "6232": "2S 3C 3S*"}
SHORT_LEGGED = {"5431": "3D", "6421": "3H", "6430": "3S", "7420": "3N*"}
EVEN_SHORT_LEGGED = {"7411": "3C 3H", "5422": "3C 3S*"}
LONG_LEGGED = {"5521": "3H", "5530": "3S", "6520": "3N*"}
EVEN_LONG_LEGGED = {"5611": "3D 3S", "6511": "3D 3N*"}
# Higher suit, lower suit: how the hand starts, and how it starts when the lower suit is longer.
TWO_SUITS = {
    (S, H): ("1H 1N", "1H 1N 2H"),
    (S, D): ("1H 2C", "1H 2C 2H"),
    (S, C): ("1H 2D", "1H 2H"),
    (H, D): ("1S 2C", "1S 2C 2H"),
    (H, C): ("1N 2D", "1N 2H"),
    (D, C): ("", "2H"),
}
THREE_SUITERS = {
    S: ("2C 2H 2N", "3D 3H 3S 3N*"),
    H: ("2C 2H", "3C 3D 3H 3S*"),
    D: ("1H 1N 2D 2S", "3C 3D 3H 3S*"),
    C: ("1H 1N 2D", "2N 3C 3D 3H*"),
}
FLAT = {
    "4423": "2D 2S 3C", "4432": "2D 2S 3D*",
    "2434": "2D 2N", "2443": "2D 3C", "3424": "2D 3D", "3442": "2D 3H*",
    "4234": "2H 2N", "4243": "2H 3C", "4324": "2H 3D", "4342": "2H 3H*",
    "3433": "2S 3C", "4333": "2S 3D*",
    "2344": "2N", "3244": "3C", "3334": "3D", "3343": "3H*",
}  # fmt: skip
# By the bid that zooms: the calls for 0-2, 3 and 4 controls, then a super-positive's first step.
ZOOMS = {
    "3D": ("3D", "3H", "3S", "4C"),
    "3H": ("3H", "3S", "3N", "4C"),
    "3S": ("3S", "3N", "3N", "4C"),
    "3N": ("3N", "3N", "3N", "4C"),
    "4C": ("4C", "4C", "4C", "4D"),
}


def _rows():
    """Each shape with a sequence: suits, their lengths, and responder's bids."""
    for long, first in enumerate(["1H", "1N", "2C", "2D"]):
        rest = [suit for suit in SUITS if suit != long]
        for short, shown in zip(rest, ["2S", "2N", ""], strict=True):
            suits = [long, *(suit for suit in rest if suit != short), short]
            for pattern, bid in ONE_SUITERS.items():
                yield suits, pattern, f"{first} {shown} {bid}"
        for pattern, bids in EVEN_ONE_SUITERS.items():
            yield [long, *rest], pattern, f"{first} {bids}"
    for (upper, lower), (start, reverser) in TWO_SUITS.items():
        high, low = (suit for suit in SUITS if suit not in (upper, lower))
        for legs, before, short_high, uneven, even in [
            ([upper, lower], start, "2N", SHORT_LEGGED, EVEN_SHORT_LEGGED),
            ([lower, upper], reverser, "2N", SHORT_LEGGED, EVEN_SHORT_LEGGED),
            ([upper, lower], f"{start} 2S", "3C", LONG_LEGGED, EVEN_LONG_LEGGED),
        ]:
            for pattern, bid in uneven.items():
                yield [*legs, low, high], pattern, f"{before} {short_high} {bid}"
                yield [*legs, high, low], pattern, f"{before} {bid}"
            for pattern, bids in even.items():
                yield [*legs, high, low], pattern, f"{before} {bids}"
    for short, (before, bids) in THREE_SUITERS.items():
        suits = [*(suit for suit in SUITS if suit != short), short]
        for pattern, bid in zip(["4441", "4450", "4540", "5440"], bids.split(), strict=True):
            yield suits, pattern, f"{before} {bid}"
    for pattern, bids in FLAT.items():
        yield list(SUITS), pattern, f"1S {bids}"


SEQUENCES = {
    tuple(int(pattern[suits.index(suit)]) for suit in SUITS): bids.split()
    for suits, pattern, bids in _rows()
}


@cache
def shape_to_show(real):
    """The real shape if it has a sequence; otherwise the lie."""
    least = sum(sorted(real)[:2])
    shortest = [pair for pair in combinations(SUITS, 2) if real[pair[0]] + real[pair[1]] == least]

    def harm(shown):
        change = [abs(was - now) for was, now in zip(real, shown, strict=True)]
        return (
            sum(change),
            any(was < 4 <= now for was, now in zip(real, shown, strict=True)),
            min(change[one] + change[other] for one, other in shortest),
            -prod(comb(13, length) for length in shown),
            shown,
        )

    return real if real in SEQUENCES else min(SEQUENCES, key=harm)


def controls_in(holding):
    return 2 * ("A" in holding) + ("K" in holding and len(holding) > 1)


def scan(holdings, shown):
    """The step of each answer about honours: one more than the questions passed before a denial."""
    order = sorted((suit for suit in SUITS if shown[suit] > 1), key=lambda suit: -shown[suit])
    unshown, passed = sum(map(controls_in, holdings)), []
    for suit in order[:-1]:
        if unshown:
            passed.append(controls_in(holdings[suit]) in (1, 2))
            unshown -= controls_in(holdings[suit])
    passed += [rank in holdings[suit] for rank in RANKS[2:] for suit in order]
    runs = "".join("y" if held else " " for held in passed).split(" ")
    return [len(run) + 1 for run in runs[:-1]]


def bid_out(hand):
    """Both players' calls from 1C, the relayer always asking, to the last answer that fits."""
    holdings = hand.split(".")
    hcp = sum(4 - "AKQJ".index(card) for card in hand if card in "AKQJ")
    controls = sum(map(controls_in, holdings))
    if hcp < 8 or not controls:
        return ["1C", "1D"]

    shown = shape_to_show(tuple(map(len, holdings)))
    *answers, last = SEQUENCES[shown]
    # From here on an answer is a step over the relay. `zoomed` is the step that shows the last
    # answer about controls, when that is also the first step of the scan.
    steps, zoomed = [], None
    if not last.endswith("*"):
        answers.append(last)
        steps.append(max(controls, 2) - 1)
    elif controls >= 5 or (controls == 4 and hcp >= 13):
        answers.append(BIDS[BIDS.index(ZOOMS[last[:2]][3]) + controls - 4])
    else:
        ladder = dict(zip([2, 3, 4], ZOOMS[last[:2]], strict=False))
        answers.append(ladder[max(controls, 2)])
        sharing = [count for count, bid in ladder.items() if bid == answers[-1]]
        if len(sharing) > 1 and controls == 4:
            zoomed = len(sharing)
        elif len(sharing) > 1:
            steps.append(sharing.index(max(controls, 2)) + 1)
    if controls == 1:
        steps.append(1)
    elif controls == 2:
        zoomed = 2
    honours = scan(holdings, shown)
    if zoomed:
        honours[0] += zoomed - 1

    calls = ["1C", answers[0]]
    for answer in answers[1:]:
        calls += [BIDS[_relay_over(calls[-1])], answer]
    for step in steps + honours:
        relay = _relay_over(calls[-1])
        if relay + step >= len(BIDS):
            break
        calls += [BIDS[relay], BIDS[relay + step]]
    return calls


def _relay_over(bid):
    return BIDS.index(bid) + (2 if bid == "3S" else 1)
