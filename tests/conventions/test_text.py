import pytest

from conventions.errors import Unreadable
from conventions.formats.text import decoded


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë 王小明\n", "utf-8"),
        ("♠♥♦♣ ♠♠♠ 1♣-1♦ ♥♥♥\n" * 50, "utf-8"),
        ("1♣ – Zoë\n", "utf-8-sig"),
        ("1♣ – Zoë\n", "utf-16"),
        ("1C – Zoë’s café, 15½\n", "cp1252"),
        ("", "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decoded(text.replace("\n", "\r\n").encode(encoding), "notes") == text


def test_a_binary_file_is_refused():
    with pytest.raises(Unreadable, match="not a text file"):
        decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture.png")
