"""What an import makes of some files, and what it lists for the pair to check."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from conventions.formats.imports.choices import Format, Place


class Trouble(StrEnum):
    NOT_UNDERSTOOD = auto()  # Kept as text.
    CLASH = auto()  # Another row gives the call its meaning.
    DOUBT = auto()  # It could be read two ways, and one was chosen.


class ImportedNote(NamedTuple):
    slug: str
    title: str
    section: str
    body: str


class Unread(NamedTuple):
    """A line that does not simply define what it says, and so is listed."""

    file: str
    line: int  # 0 stands for the whole file.
    text: str
    cause: str
    trouble: Trouble = Trouble.NOT_UNDERSTOOD

    def __str__(self) -> str:
        if not self.line:
            return f"{self.file}: {self.cause}"
        return f"{self.file}:{self.line}: {self.cause}: {self.text}"


class Question(NamedTuple):
    """A table whose auction is not clear. Its rows are unread, unless one was `taken`."""

    place: Place  # Of its first row.
    heading: str  # The words over it.
    rows: Sequence[str]  # Its own, as they were typed, less those below them.
    offers: Sequence[str] = ()  # Auctions that it may follow, to be given with one tap.
    is_answered: bool = False
    objection: str = ""  # Why the answer that was given cannot be used.
    taken: str = ""  # The auction after which its rows are read meanwhile, if there is one.


class Switch(NamedTuple):
    """A part of the files that the pair may take or leave: an option of BBOalert."""

    name: str
    group: str  # Of those in one group, only one can be on.
    is_on: bool
    records: int


class Imported(NamedTuple):
    format: Format
    title: str
    description: str
    notes: list[ImportedNote]
    unread: list[Unread]
    code_pages: dict[str, str]  # By file, for those that are neither UTF-8 nor UTF-16.
    questions: Sequence[Question] = ()
    switches: Sequence[Switch] = ()

    def lines_with(self, trouble: Trouble) -> list[Unread]:
        return [unread for unread in self.unread if unread.trouble is trouble]
