"""The manual: the files of docs/ and the changelog, as pages of the site.

docs/README.md is its contents. A page that it does not list is added at the end.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from explorer.markup.manual import Rendered, render_manual

CONTENTS = "readme"


class Manual(NamedTuple):
    contents: Rendered
    pages: dict[str, Rendered]  # By their names in links.
    unlisted: dict[str, Rendered]


def _name(path: Path) -> str:
    return path.stem.lower()


def _url(name: str) -> str:
    return reverse("help") if name == CONTENTS else reverse("help-page", args=[name])


def _address_of(link: str) -> str:
    """Where a link between the files leads on the site. Any other link stays as it is."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path.endswith(".md"):
        return link
    return _url(_name(Path(parts.path))) + (f"#{parts.fragment}" if parts.fragment else "")


@cache
def read_manual(root: Path) -> Manual:
    files = [*sorted(root.glob("docs/*.md")), root / "CHANGELOG.md"]
    pages = {_name(file): render_manual(file.read_text("utf-8"), _address_of) for file in files}
    contents = pages.pop(CONTENTS)
    unlisted = {name: page for name, page in pages.items() if _url(name) not in contents.links}
    return Manual(contents, pages, unlisted)


def manual() -> Manual:
    return read_manual(settings.ASSET_DIR)
