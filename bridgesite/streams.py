"""The commands' standard output and error."""

import io
import sys


def write_utf8() -> None:
    """Suit symbols have no place in ASCII or a Windows code page, whatever the locale asks for."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
