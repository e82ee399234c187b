"""A whole system, as a file for other programs."""

from collections.abc import Sequence

from conventions.formats.bboalert.export import write_bboalert
from conventions.formats.bml.export import write_bml
from conventions.tables import WrittenSystem
from explorer.models import Note, Notebook
from explorer.notebooks.bundled import WholeSystem

SUFFIXES = {"bml": ".bml", "bboalert": "-bboalert.txt"}


def exported(
    kind: str, about: Notebook | WholeSystem, notes: Sequence[Note], system: WrittenSystem
) -> str:
    """The text of the file. `kind` is a key of SUFFIXES, and `system` is the notes, compiled."""
    if kind == "bml":
        return write_bml(about.name, about.description, notes, system)
    return write_bboalert(about.name, system)
