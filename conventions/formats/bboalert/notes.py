"""Reads BBOalert files as notes."""

from contextlib import suppress
from pathlib import PurePosixPath

from conventions.errors import Unreadable
from conventions.formats.bboalert.auctions import match
from conventions.formats.bboalert.layout import chapters_of, title_of
from conventions.formats.bboalert.lines import check_lines, read_lines
from conventions.formats.bboalert.records import read_contents
from conventions.formats.bboalert.winners import settle
from conventions.formats.imports.chapters import Slugs, notes_of
from conventions.formats.imports.choices import Format
from conventions.formats.imports.looks import is_bboalert
from conventions.formats.imports.result import Imported, Switch, Unread
from conventions.formats.imports.upload import Upload, check_size, no_tables

_LEFT_OUT = "left out, since it does not look like BBOalert’s data"


def _names(upload: Upload) -> list[str]:
    """The files that look like BBOalert's, or all if none does. They go in order of name."""
    found = []
    for name in sorted(upload.data):
        with suppress(Unreadable):
            if is_bboalert(upload.text(name)):
                found.append(name)
    return found or sorted(upload.data)


def read_bboalert(upload: Upload) -> Imported:
    """Raises Unreadable past a limit, or when no record gives a call a meaning."""
    names = _names(upload)
    check_lines(sum(bool(line) for name in names for line in upload.text(name).split("\n")))
    files = [read_lines(name, upload.text(name)) for name in names]
    contents = read_contents(files, upload.choices.options)
    matches = match([record for passage in contents.passages for record in passage.records])
    winners = settle(matches.claims)
    unread = list(dict.fromkeys([*contents.unread, *matches.unread, *winners.unread]))
    unread.sort(key=lambda each: (each.file, each.line))
    won = winners.won
    has_meanings = any(record.explanation.meaning for record in won)
    # The pair must still be shown the options, to switch one on again.
    if not has_meanings and not any(o.records and not o.is_on for o in contents.options):
        first = f" The first line not understood is {str(unread[0])[:200]}" if unread else ""
        raise no_tables(names[0], f"BBOalert has records such as “1N--,2C,Stayman”.{first}")

    sizes = (len(r.explanation.meaning + r.explanation.comment) * len(c) for r, c in won.items())
    check_size(sum(sizes), what="Written out for each auction, the meanings hold")
    chapters, slugs = chapters_of(contents.passages, winners), Slugs()
    for chapter in chapters:
        chapter.slug = slugs.new(chapter.title)
    return Imported(
        Format.BBOALERT,
        title_of(contents.title or PurePosixPath(names[0]).stem),
        "",
        list(notes_of(chapters, slugs)),
        unread + [Unread(name, 0, "", _LEFT_OUT) for name in upload.data if name not in names],
        upload.code_pages(names),
        switches=[Switch(o.name, o.group, o.is_on, o.records) for o in contents.options],
    )
