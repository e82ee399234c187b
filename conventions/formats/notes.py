"""Reads a pair's notes, in whichever format they are kept."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from conventions.formats.bboalert.notes import read_bboalert
from conventions.formats.bml.notes import read_bml
from conventions.formats.imports.choices import Choices, Format
from conventions.formats.imports.looks import format_of
from conventions.formats.imports.result import Imported
from conventions.formats.imports.upload import Upload, is_zip
from conventions.formats.markdown.notes import read_markdown

_READERS: dict[Format, Callable[[Upload], Imported]] = {
    Format.BML: read_bml,
    Format.MARKDOWN: read_markdown,
    Format.BBOALERT: read_bboalert,
}


def read_notes(files: Mapping[str, bytes], choices: Choices | None = None) -> Imported:
    """The files may be zipped. Raises Unreadable, and then nothing can be imported."""
    choices = choices or Choices()
    if is_zip(choices.main, files.get(choices.main, b"")):
        choices = replace(choices, main="")
    upload = Upload(files, choices)
    return _READERS[choices.format or format_of(upload)](upload)
