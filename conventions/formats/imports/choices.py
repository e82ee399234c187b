"""What the pair has said about an import: on the form, in the preview or on the command line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Format(StrEnum):
    BML = "bml"
    MARKDOWN = "markdown"  # Plain and pasted text too.
    BBOALERT = "bboalert"

    @property
    def label(self) -> str:
        return {"bml": "BML", "markdown": "Markdown or text", "bboalert": "BBOalert"}[self]


class Place(NamedTuple):
    file: str
    line: int  # From 1.


@dataclass(frozen=True)
class Choices:
    format: Format | None = None  # None leaves it to the files' looks.
    main: str = ""  # Of BML. Otherwise it is the file that includes the others.
    encoding: str = ""  # For files that are neither UTF-8 nor UTF-16.
    mended: Mapping[Place, str] = field(default_factory=dict)  # Each takes its line's place.
    auctions: Mapping[Place, str] = field(default_factory=dict)  # As typed, for each Question.
    options: Mapping[str, bool] = field(default_factory=dict)  # By the name of each Switch.
