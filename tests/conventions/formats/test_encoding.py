import pytest

from conventions.errors import Unreadable
from conventions.formats.encoding import CODE_PAGES, decoded, read_encoding, read_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë 王小明\n", "utf-8"),
        ("♠♥♦♣ ♠♠♠ 1♣-1♦ ♥♥♥\n" * 50, "utf-8"),
        ("1♣ – Zoë\n", "utf-8-sig"),
        ("1♣ – Zoë\n", "utf-16"),
        ("1C – Zoë’s café, 15½\n", "cp1252"),
        ("", "utf-8"),
        ("♣", "utf-8"),
        ("1C = strong ♣\n", "utf-16-le"),
        ("Zoë", "cp1252"),
        ("1C = voilà\n", "cp1252"),
        ("1S = spørre\n", "cp1252"),
        ('[West "Hélène"]\n[East "Muñoz"]\n', "cp1252"),
        ("1C = siła, pięć kierów, ręka zrównoważona\n", "cp1250"),
        ("1C = silný, přirozené, čtyři piky, žádný drahý\n", "cp1250"),
        ("1C = сильная рука, любой расклад\n", "cp1251"),
        ("1C = δυνατό χέρι, οποιαδήποτε κατανομή\n", "cp1253"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decoded(text.replace("\n", "\r\n").encode(encoding), "notes") == text


def test_a_binary_file_is_refused():
    with pytest.raises(Unreadable, match="not a text file"):
        decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture.png")


def test_a_named_code_page_is_used_for_whatever_is_not_unicode():
    assert read_text(b"s\xb3abe", "notes", "cp1250") == ("słabe", "cp1250")
    assert read_text(b"s\xb3abe", "notes", "cp1252") == ("s³abe", "cp1252")
    assert read_text("słabe ♣".encode(), "notes", "cp1250") == ("słabe ♣", "utf-8")


@pytest.mark.parametrize("encoding", CODE_PAGES)
def test_every_code_page_can_be_named(encoding):
    text = "1C = strong, see § 3 or § 4\n"
    assert read_text(text.encode(encoding), "notes", read_encoding(encoding)) == (text, encoding)


def test_an_encoding_that_does_not_fit_or_exist_is_refused():
    with pytest.raises(Unreadable, match="not text in UTF-8"):
        read_text(b"s\xb3abe", "notes", "utf-8")
    with pytest.raises(Unreadable, match="not one of"):
        read_encoding("rot13")
