"""Puts the offline copy together: its notes, examples, crib sheet, positions and scripts."""

from base64 import b64encode
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from conventions.auction import Turn
from explorer.location import Location
from explorer.markup import render_note
from explorer.models import Edit, Example, Note, Notebook
from explorer.pages.crib_sheet import CribSheet
from explorer.pages.offline.links import kept_inside
from explorer.pages.offline.packing import packed
from explorer.pages.offline.positions import Meaning, Positions, meaning_of

# In bytes. The tree has whatever the rest leaves.
MOST_BYTES = 3_000_000
MOST_FOR_ARTICLES = 1_800_000
MOST_FOR_SHEET = 600_000
_SPARE = 0.02  # Places share their texts, so cutting some saves less than their share.
STYLES = ("frame.css", "site.css", "notes.css", "sheet.css", "offline/offline.css")
SCRIPTS = ("calls", "lookup", "drawing", "tree", "search", "routes")


class Article(NamedTuple):
    record: Note | Example
    anchor: str
    html: str  # Empty if there was no room.


def _size(text: str) -> int:
    return len(text.encode())


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")


def _last_change(notebook: Notebook) -> datetime | None:
    edit = Edit.objects.filter(notebook=notebook).first() if notebook.pk else None
    return edit.when if edit else None


def _explained(location: Location, example: Example) -> list[tuple[Turn, Meaning | None]]:
    """An example has all of its meanings, even where the tree stops short of them."""
    return [
        (made.turn, meaning_of(made.position, made.option) if made.option else None)
        for made in location.system.explain(example.bidding)
    ]


def _body(location: Location, record: Note | Example) -> str:
    slug, system = location.notebook.slug, location.system
    if isinstance(record, Note):
        context = {"note": record, "body": render_note(record.body, slug, system, record.slug)}
        return render_to_string("offline/note.html", context)
    return render_to_string(
        "offline/example.html",
        {
            "example": record,
            "calls": _explained(location, record),
            "body": render_note(record.commentary, slug, system),
        },
    )


def _articles(location: Location) -> list[Article]:
    room, articles = MOST_FOR_ARTICLES, []
    records: list[Note | Example] = [*location.compiled.notes.values(), *location.compiled.examples]
    for record in records:
        html = _body(location, record) if room > 0 else ""
        room -= _size(html)
        html = html if room >= 0 else ""
        articles.append(Article(record, f"{record._meta.model_name}-{record.slug}", html))
    return articles


def offline_copy(location: Location) -> str:
    """The file, from a location at the start of its system. It is the same for all readers."""
    articles = _articles(location)
    anchors = {article.anchor for article in articles if article.html}

    def inside(html: str) -> SafeString:
        return kept_inside(html, location.root, anchors)

    articles = [article._replace(html=inside(article.html)) for article in articles]
    sheet = inside(render_to_string("parts/sheet.html", {"sheet": CribSheet(location)}))
    script = "\n".join(['"use strict";', *(_static(f"offline/{name}.js") for name in SCRIPTS)])
    notebook = location.notebook
    context: dict[str, object] = {
        "name": notebook.name,
        "description": notebook.description,
        "revision": location.compiled.revision,
        "changed": _last_change(notebook),
        "notes": [article for article in articles if isinstance(article.record, Note)],
        "examples": [article for article in articles if isinstance(article.record, Example)],
        "articles_cut": len(articles) - len(anchors),
        "has_relay": bool(location.system.enquiry_starts),
        "sheet": sheet if _size(sheet) <= MOST_FOR_SHEET else "",
        "style": mark_safe("\n".join(map(_static, STYLES))),
        "script": mark_safe(script),
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    return _with_tree(context, Positions(location.system))


def _with_tree(context: dict[str, object], positions: Positions) -> str:
    """The file, with as many of the positions as keep it within its size."""
    while True:
        data = packed(positions)
        tree = {"data": data, "cuts": positions.cuts}
        html = render_to_string("offline/copy.html", context | tree)
        excess = _size(html) - MOST_BYTES
        if excess <= 0 or not positions.cut_back(min(excess / _size(data) + _SPARE, 1)):
            return html
