"""The commands' standard output and error."""

import io
import sys


def write_utf8() -> None:
    """Writes both streams in UTF-8, whatever the locale: a code page has no suit symbols."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
