import pytest

from conventions.notation import with_symbols


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Bid 1!s or 2!H, not 3!d!", "Bid 1♠ or 2♥, not 3♦!"),
        ("4!hs and 5!s4!c", "4♥s and 5♠4♣"),
        ("the !SA, !hKQx and Q!d", "the ♠A, ♥KQx and Q♦"),
        (":spades: :hearts: 2:diamonds: :clubs:", "♠ ♥ 2♦ ♣"),
        ("♠\ufe0f❤\ufe0f♦\ufe0f♣\ufe0f ❤ ♤♡♢♧", "♠♥♦♣ ♥ ♠♥♦♣"),
    ],
)
def test_suits_in_prose_become_symbols(text, written):
    assert with_symbols(text) == written


@pytest.mark.parametrize(
    "text", ["!Splinter", "!Club", "Good!So", "!STAYMAN", "!Cœur", "Hi! Dad", "✔\ufe0f", "a\r\nb"]
)
def test_other_prose_is_left_alone(text):
    assert with_symbols(text) == text
