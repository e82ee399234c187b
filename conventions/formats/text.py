"""Files as text."""

from charset_normalizer import from_bytes

from conventions.errors import Unreadable


def decoded(data: bytes, name: str) -> str:
    """The text of a UTF-8, UTF-16 or Windows file, with each line ended by LF."""
    # Notes full of suit symbols look like noise to the library, so it is told not to judge.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=float("inf"))
    best = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if best is None or "\0" in str(best):
        raise Unreadable(f"“{name}” is not a text file; save it as UTF-8")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")
