import io
import sys

import pytest

from bridgesite.streams import write_utf8


@pytest.mark.parametrize("name", ["stdout", "stderr"])
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_suit_symbol_is_written_in_any_locale(monkeypatch, name, encoding):
    for each in ("stdout", "stderr"):
        monkeypatch.setattr(sys, each, io.TextIOWrapper(io.BytesIO(), encoding, newline="\n"))
    write_utf8()
    stream = getattr(sys, name)
    print("1♣ \udcff", file=stream, flush=True)
    assert stream.buffer.getvalue() == b"1\xe2\x99\xa3 \\udcff\n"
