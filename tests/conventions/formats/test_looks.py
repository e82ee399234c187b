"""Which format an upload is taken to be."""

import pytest

from conventions.formats.imports.choices import Choices, Format
from conventions.formats.imports.looks import format_of
from conventions.formats.imports.upload import Upload


def taken_for(files, main=""):
    encoded = {name: text.encode() for name, text in files.items()}
    return format_of(Upload(encoded, Choices(main=main)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1C = strong\n  1D = weak", Format.BML),
        ("1N-2C;\n2D no major\n2H hearts", Format.BML),
        ("#+TITLE: Ours\n\nAfter 1NT\n\n1N-\n2C Stayman", Format.BML),
        ("* Notrump\n\nWe open 1NT often.\n\n1N 15-17\n  2C Stayman", Format.BML),
        ("After 1NT\n\n2C Stayman\n2D hearts", Format.MARKDOWN),
        ("After 1NT\n2C = Stayman\n2D = hearts", Format.MARKDOWN),
        ("1c = clubs\n\n1c - ?\n1d = hearts", Format.MARKDOWN),
        ("1c - 1d\n1h = three", Format.MARKDOWN),
        ("1NT\n2C = Stayman", Format.MARKDOWN),
        ("1N\n  2C = Stayman", Format.BML),
        ("Ours\nas agreed\n2C = Stayman", Format.MARKDOWN),
        ("# Openings\n\n1C strong", Format.MARKDOWN),
        ("* 1♣ strong\n* 1♦ natural\n\n", Format.MARKDOWN),
        ("•\t1♣ strong\no\t1♦ weak", Format.MARKDOWN),
        ("1♣\tstrong\n1♦\tnatural", Format.MARKDOWN),
        ("1NT - ?\n2♣: Stayman", Format.MARKDOWN),
        ("Call | Meaning\n--- | ---\n1C | strong", Format.MARKDOWN),
        ("BBOalert\n,1C,strong", Format.BBOALERT),
        (",1N,15-17\n1N--,2C,Stayman\n+,2D,hearts\n", Format.BBOALERT),
        ("1N,2C,Stayman\n1N,2D,hearts\n", Format.MARKDOWN),
    ],
)
def test_text_goes_by_its_looks(text, expected):
    assert taken_for({"notes.txt": text}) is expected


def test_a_name_outranks_looks_but_not_the_header_of_bboalert():
    assert taken_for({"a.bml": "After 1NT\n\n2C Stayman"}) is Format.BML
    assert taken_for({"a.md": "1C = strong"}) is Format.MARKDOWN
    assert taken_for({"a.md": "## BBOalert, ours\n\n,1C,strong"}) is Format.BBOALERT


def test_a_readme_or_a_picture_does_not_decide():
    files = {"README.md": "# Ours", "logo.png": "\0\1\2\0\0\3"}
    assert taken_for(files | {"a.bml": "1C = strong"}) is Format.BML
    assert taken_for(files | {"a.txt": "BBOalert\n,1C,strong"}) is Format.BBOALERT
    assert taken_for(files | {"LICENSE": "Anyone may copy this."}) is Format.MARKDOWN
