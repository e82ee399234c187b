"""The systems that ship with the site, read from a folder each.

<system>/system.toml         name, description
<system>/notes/NN-<slug>.md  TOML between +++ lines (title, section, auction), then Markdown.
                             `append` there names more Markdown, as a package and one of its files.
                             `fill` gives the text for each $name in that file
<system>/examples*.toml      [[example]]: slug, title, west, east, auction, vul, commentary
"""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from explorer.models import ORDER_GAP, Example, Note

FOLDER = Path(__file__).parents[1] / "bundled"
STARTER_FOLDER = Path(__file__).parents[1] / "starter"


@dataclass(frozen=True)
class WholeSystem:
    """A system in memory, with its notes and examples in order and spelled as stored."""

    slug: str
    name: str
    description: str
    notes: list[Note]
    examples: list[Example]


def _read_note(path: Path) -> Note:
    order, slug = path.stem.split("-", 1)
    _, front_matter, body = re.split(r"(?m)^\+\+\+$\n?", path.read_text("utf-8"), maxsplit=2)
    fields = tomllib.loads(front_matter)
    if "append" in fields:
        package, name = fields.pop("append")
        shared = Template(files(package).joinpath(name).read_text("utf-8"))
        body += "\n" + shared.safe_substitute(fields.pop("fill", {}))
    return Note(slug=slug, order=int(order), body=body, **fields)


def _read_notes(folder: Path) -> list[Note]:
    return sorted(map(_read_note, folder.glob("*.md")), key=lambda n: (n.order, n.slug))


def starter_notes() -> list[Note]:
    """The notes that a new system can start with, unsaved. Releases never refresh the copies."""
    return _read_notes(STARTER_FOLDER)


def _read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def _read_system(folder: Path) -> WholeSystem:
    about = _read_toml(folder / "system.toml")
    notes = _read_notes(folder / "notes")
    paths = sorted(folder.glob("examples*.toml"))
    tables = [table for file in paths for table in _read_toml(file).get("example", [])]
    examples = [Example(order=ORDER_GAP * n, **table) for n, table in enumerate(tables, 1)]
    for article in (*notes, *examples):
        article.respell()
    return WholeSystem(folder.name, about["name"], about["description"], notes, examples)


def bundled_systems(folder: Path = FOLDER) -> list[WholeSystem]:
    """Reads the systems in the folder. It needs no database."""
    return [_read_system(path.parent) for path in sorted(folder.glob("*/system.toml"))]
