"""Names the boxes of an import's preview, and reads what has been said in them.

All that is said is one dict of texts, by the name of each box.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from urllib.parse import quote, unquote

from conventions.formats.encoding import CODE_PAGES
from conventions.formats.imports.choices import Choices, Format, Place
from explorer.notebooks.importing import Wishes

Said = Mapping[str, str]

ON, OFF = "on", ""
READING = ("format", "main", "encoding", "into")
WISHES = ("name", "slug", "public", "words")
_OPTION = "option:"


class LineBox(StrEnum):
    """The boxes that belong to one line of a file."""

    MEND = "mend"
    AUCTION = "auction"

    def at(self, place: Place) -> str:
        return f"{self}:{place.line}:{quote(place.file)}"

    def place_of(self, name: str) -> Place | None:
        """None unless it is the name of such a box."""
        match name.split(":"):
            case [kind, line, file] if kind == self and line.isdecimal() and len(line) < 10:
                return Place(unquote(file), int(line))
        return None

    def said(self, said: Said) -> Iterator[tuple[Place, str]]:
        return ((place, text) for name, text in said.items() if (place := self.place_of(name)))


def option_box(option: str) -> str:
    return _OPTION + quote(option)


def is_line_box(name: str) -> bool:
    return any(kind.place_of(name) for kind in LineBox)


def is_box(name: str) -> bool:
    return name in (*READING, *WISHES) or name.startswith(_OPTION) or is_line_box(name)


def choices_of(said: Said) -> Choices:
    options = (name for name in said if name.startswith(_OPTION))
    return Choices(
        format=next((each for each in Format if each == said.get("format")), None),
        main=said.get("main", ""),
        encoding=said["encoding"] if said.get("encoding") in CODE_PAGES else "",
        mended=dict(LineBox.MEND.said(said)),
        auctions={place: text for place, text in LineBox.AUCTION.said(said) if text.strip()},
        options={unquote(name.removeprefix(_OPTION)): said[name] == ON for name in options},
    )


def wishes_of(said: Said) -> Wishes:
    return Wishes(
        name=said.get("name", "").strip(),
        slug=said.get("slug", "").strip(),
        public=said.get("public") == ON,
        read_words=said.get("words", ON) == ON,
    )
