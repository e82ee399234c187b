"""`bids` and `steps` blocks as HTML. It is built here since a table may have thousands of rows."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from conventions.call import Call
from conventions.errors import BridgeError
from conventions.summary import summary_of
from conventions.system import ANYWHERE, Scope
from conventions.system.agreement import Kind
from conventions.system.words import written_condition_words
from conventions.tables.compiler import tables_of
from conventions.tables.directives import scope_in_words
from conventions.tables.effort import text_effort
from conventions.tables.fences import Fence
from conventions.tables.meanings import split_meaning, tidy
from conventions.tables.patterns import Pattern
from conventions.tables.steps import steps_auction, steps_options
from conventions.tables.syntax import Table, WrittenRow
from explorer.markup.cards import card, coloured
from explorer.markup.context import NoteContext

_STEPS_EFFORT = 40
_ALERT = '<abbr class="alert-mark" title="Alert">!</abbr>'


def _card(pattern: Pattern) -> str:
    term = pattern.terms[0]
    if len(pattern.terms) == 1 and isinstance(term, Call):
        drawn: str = card(term, theirs=not pattern.ours)
    else:
        drawn = f'<span class="card{"" if pattern.ours else " theirs"}">{coloured(pattern)}</span>'
    return drawn + _ALERT if pattern.alert else drawn


def _cards(patterns: Iterable[Pattern]) -> SafeString:
    return mark_safe(" ".join(map(_card, patterns)))


def _meaning(text: str) -> str:
    return coloured(text).replace("\n", "<br>")


def _scope(scope: Scope, around: Scope) -> str:
    if scope == around or not all(scope):
        return ""
    return f' <span class="bid-scope">{scope_in_words(scope, around)}</span>'


def _line(calls: str, meaning: str, page: NoteContext) -> str:
    page.meter.spend(1 + 3 * text_effort(calls + meaning))
    return f'<div class="bid-row">{calls} <span class="bid-meaning">{meaning}</span></div>\n'


def _tag(tag: str, page: NoteContext) -> str:
    label = tag if tag in tuple(Kind) else tag.replace("-", " ")
    return format_html(' <a class="tag" href="{}">{}</a>', page.resolve(f"../{tag}/"), label)


def _says(row: WrittenRow, is_first: bool, page: NoteContext) -> str:
    """The row's meaning, tags and condition."""
    try:
        words, tags, condition = split_meaning(row.meaning)
        in_words = ""
        if condition is not None:
            in_words = written_condition_words(condition, page.names, is_first_row=is_first)
    except BridgeError:  # The row is below a faulty one, so nothing has checked it.
        return _meaning(row.meaning)
    html = _meaning(tidy(words)) + "".join(_tag(tag, page) for tag in tags if tag != page.note_slug)
    return f'{html} <span class="condition">{coloured(in_words)}</span>' if in_words else html


def _row(row: WrittenRow, around: Scope, page: NoteContext, is_first: bool = True) -> str:
    if row.mistake:
        text = "\n".join([row.text, *row.meaning.split("\n")[1:]])
        cause = coloured(f"Line {row.source.line}: {row.mistake}")
        page.meter.spend(2 + 3 * text_effort(text + cause))
        return f'<div class="bid-row bid-faulty">{_meaning(text)} <small>{cause}</small></div>\n'
    if row.define:
        name = format_html('<span class="bid-use">{}</span>', row.define.name.replace("_", " "))
        return _line(name, f"stands for {coloured(page.names.words(row.define.condition))}", page)
    if row.use:
        label = coloured(row.conventions[0].label if row.conventions else row.use.name)
        meaning = _meaning(", ".join(f"{name} = {to}" for name, to in row.use.settings.items()))
    else:
        label, meaning = _cards(row.patterns), _says(row, is_first, page)
    calls = page.link(row.auction, label) if row.auction else f"<span>{label}</span>"
    if row.use:
        calls = f'<span class="bid-use">{calls}</span>'
    return _line(calls, meaning + _scope(row.scope, around), page)


def _tree(rows: list[WrittenRow], around: Scope, page: NoteContext) -> str:
    items = []
    for row in rows:
        own = _row(row, around, page, is_first=row is rows[0])
        items.append(f"<li>{own}{_tree(row.children, row.scope, page)}</li>")
    return f"<ul>{''.join(items)}</ul>" if rows else ""


def _figure(kind: str, caption: str, body: str) -> str:
    heading = f"<figcaption>{caption}</figcaption>\n" if caption else ""
    return f'<figure class="{kind}">{heading}{body}</figure>\n'


def _table(table: Table, page: NoteContext) -> str:
    first = table.rows[0]
    if len(table.rows) == 1 and (first.is_prefix or len(first.patterns) > 1):
        body = _tree(first.children, first.scope, page)
        return _figure("bid-table", _row(first, ANYWHERE, page), body)
    shared = first.scope if all(row.scope == first.scope for row in table.rows) else ANYWHERE
    return _figure("bid-table", _scope(shared, ANYWHERE), _tree(table.rows, shared, page))


def bids_html(fence: Fence, page: NoteContext) -> str:
    tables, names = tables_of(page.system, page.note_slug, fence, page.meter)
    page = page._replace(names=names)
    return "".join(_table(table, page) for table in tables if not table.hidden)


def steps_html(fence: Fence, page: NoteContext) -> str:
    page.meter.spend(_STEPS_EFFORT)
    try:
        auction = steps_auction(fence)
    except BridgeError as error:
        return f'<p class="bid-faulty">These steps cannot be shown. {coloured(error)}</p>\n'
    position = page.system.position(auction)
    page.meter.spend(len(position.agreements) + _STEPS_EFFORT * len(auction.calls) / 4)
    items = []
    for option in steps_options(fence, position):
        label = _cards([Pattern((option.call,), alert=option.alert)])
        says = _meaning(summary_of(position, option).text)
        line = _line(page.link(auction.then(option.call), label), says, page)
        items.append(f"<li>{line}</li>")
    so_far = _cards(Pattern((turn.call,), turn.ours) for _, turn in auction.written())
    caption = f'<div class="bid-row">{page.link(auction, so_far or coloured("Openings"))}</div>'
    if items:
        body = f"<ul>{''.join(items)}</ul>"
    elif auction.finished:
        body = "<p>The auction is over.</p>"
    else:
        body = "<p>There is no agreement here.</p>"
    return _figure("bid-table bid-steps", caption, body)
