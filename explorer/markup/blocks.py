"""`bids` and `steps` blocks as HTML. It is built here since a table may have thousands of rows."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from conventions.call import Call
from conventions.condition import ANY_HAND
from conventions.condition.definitions import ANY_SUITS, InContext
from conventions.condition.plain import in_a_list
from conventions.errors import BridgeError
from conventions.summary import summary_of
from conventions.summary.forces import unsaid
from conventions.summary.rows import RowLine, rest_line
from conventions.system import ANYWHERE, Scope
from conventions.system.agreement import Kind
from conventions.system.words import promise_words, written_condition_words
from conventions.tables.braces import read_braces
from conventions.tables.compiler import tables_of
from conventions.tables.directives import scope_in_words
from conventions.tables.effort import text_effort
from conventions.tables.fences import Fence
from conventions.tables.meanings import split_meaning, tidy
from conventions.tables.patterns import Pattern
from conventions.tables.steps import steps_auction, steps_options
from conventions.tables.syntax import Table, WrittenRow
from conventions.wording import capitalised
from explorer.markup.cards import card, coloured
from explorer.markup.context import NoteContext
from explorer.markup.uses import use_words

_STEPS_EFFORT = 40
_HTML_EFFORT = 5  # Times the effort of a row's text: three for its line, and two for the page.
_ALERT = '<abbr class="alert-mark" title="Alert">!</abbr>'
_JUDGEMENT_MARK = ' <abbr class="judgement-mark" title="Other hands: judgement">†</abbr>'
_JUDGEMENT_KEY = (
    '<p class="bid-key">† At the next turn, a hand that fits no call is left to judgement.</p>\n'
)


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
    tag = "div" if meaning.startswith("<details") else "span"
    return f'<div class="bid-row">{calls} <{tag} class="bid-meaning">{meaning}</{tag}></div>\n'


def _tag(tag: str, page: NoteContext) -> str:
    label = tag if tag in tuple(Kind) else tag.replace("-", " ")
    return format_html(' <a class="tag" href="{}">{}</a>', page.resolve(f"../{tag}/"), label)


def _rule(words: str) -> str:
    return f' <span class="condition">{coloured(words)}</span>' if words else ""


def _summarised(line: RowLine, words: str, rule: str, after: str) -> str:
    """The line, which opens to the rule if that says more."""
    html: str = coloured(line.text)
    if words and line.text.startswith(words) and line.text != words:
        kind = "bid-facts" if line.is_whole else "bid-facts in-rule"
        html = f'{coloured(words)}<span class="{kind}">{coloured(line.text[len(words) :])}</span>'
    if line.is_whole:
        return html + after
    return f'<details class="bid-rule"><summary>{html}</summary>{_rule(rule)}</details>{after}'


def _says(row: WrittenRow, is_first: bool, page: NoteContext) -> str:
    """The row's meaning, tags and condition."""
    try:
        words, tags, in_braces = split_meaning(row.meaning)
        condition, is_promise, force = read_braces(in_braces, page.names.named)
        rule = ""
        if condition is not None:
            rule = written_condition_words(condition, page.names, is_first_row=is_first)
    except BridgeError:  # The row is below a faulty one, so nothing has checked it.
        return _meaning(row.meaning)
    words = tidy(words) or capitalised(force or "")
    tagged = "".join(_tag(tag, page) for tag in tags if tag != page.note_slug)
    if tag := unsaid(force, words):
        tagged += f' <span class="tag">{tag}</span>'
    plain = _meaning(words) + tagged + _rule(promise_words(rule) if is_promise else rule)
    if condition is None or is_promise or not row.readings or page.shared.lines.left <= 0:
        return plain
    if isinstance(page.names.read(condition, ANY_SUITS), InContext):  # It goes by the auction.
        return plain
    if row.readings[0].condition is ANY_HAND:
        if not words:
            return plain
        if is_first:
            return _meaning(words) + tagged
        line: RowLine | None = rest_line(words, rule)
    else:
        line = page.shared.lines.line(words, condition, rule, row.readings, page.names)
    if not line or not line.text:
        return plain
    html = _summarised(line, words, rule, tagged)
    # Summaries have their own allowance, so they never make a note too large to show.
    page.meter.spend(_HTML_EFFORT * (text_effort(plain) - text_effort(html)))
    return html


def _priority(calls: Iterable[Pattern | None]) -> str:
    order = ", then ".join(str(call or "the others") for call in calls)
    return _meaning(f"With a choice: {order}.")


def _is_judgement(row: WrittenRow, around: Scope) -> bool:
    """Whether it leaves hands to judgement wherever the row above it holds."""
    return bool(row.use and row.use.name == "judgement" and not row.mistake and row.scope == around)


def _mark(row: WrittenRow, page: NoteContext) -> str:
    if not any(_is_judgement(child, row.scope) for child in row.children):
        return ""
    page.shared.has_judgement = True
    return _JUDGEMENT_MARK


def _row(row: WrittenRow, around: Scope, page: NoteContext, is_first: bool = True) -> str:
    if row.mistake:
        text = "\n".join([row.text, *row.meaning.split("\n")[1:]])
        cause = coloured(f"Line {row.source.line}: {row.mistake}")
        page.meter.spend(2 + 3 * text_effort(text + cause))
        return f'<div class="bid-row bid-faulty">{_meaning(text)} <small>{cause}</small></div>\n'
    if row.use:
        label = coloured(row.conventions[0].label if row.conventions else row.use.name)
        meaning = _meaning(use_words(row.use, row.conventions))
    elif row.link:
        label, meaning = coloured(row.link), ""
    elif row.priority:
        label, meaning = coloured("Priority"), _priority(row.priority)
    else:
        label, meaning = _cards(row.patterns), _says(row, is_first, page)
    calls = page.link(row.auction, label) if row.auction else f"<span>{label}</span>"
    if row.is_directive:
        calls = f'<span class="bid-use">{calls}</span>'
    return _line(calls, meaning + _mark(row, page) + _scope(row.scope, around), page)


def _below(row: WrittenRow, page: NoteContext) -> str:
    is_marked = not row.mistake
    rows = [each for each in row.children if not (is_marked and _is_judgement(each, row.scope))]
    return _tree(rows, row.scope, page)


def _tree(rows: list[WrittenRow], around: Scope, page: NoteContext) -> str:
    items = []
    for row in rows:
        own = _row(row, around, page, is_first=row is rows[0])
        items.append(f"<li>{own}{_below(row, page)}</li>")
    return f"<ul>{''.join(items)}</ul>" if rows else ""


def _figure(kind: str, caption: str, body: str) -> str:
    heading = f"<figcaption>{caption}</figcaption>\n" if caption else ""
    return f'<figure class="{kind}">{heading}{body}</figure>\n'


def _table(rows: list[WrittenRow], page: NoteContext) -> str:
    first = rows[0]
    if len(rows) == 1 and (first.is_prefix or len(first.patterns) > 1):
        return _figure("bid-table", _row(first, ANYWHERE, page), _below(first, page))
    shared = first.scope if all(row.scope == first.scope for row in rows) else ANYWHERE
    return _figure("bid-table", _scope(shared, ANYWHERE), _tree(rows, shared, page))


def _without_terms(table: Table, page: NoteContext) -> list[WrittenRow]:
    """The table's rows, once its named conditions are set aside for the foot of the note."""
    rows = []
    for row in table.rows:
        if row.define and not row.mistake:
            name = coloured(capitalised(row.define.name.replace("_", " ")))
            rule = coloured(in_a_list(page.names.unbound(row.define.condition)))
            page.meter.spend(1 + 3 * text_effort(name + rule))
            page.shared.terms.append(f"<dt>{name}</dt> <dd>{rule}</dd>\n")
        else:
            rows.append(row)
    return rows


def bids_html(fence: Fence, page: NoteContext) -> str:
    tables, names = tables_of(page.system, page.note_slug, fence, page.meter)
    page = page._replace(names=names)
    html = []
    for table in tables:
        if not table.hidden and (rows := _without_terms(table, page)):
            was_explained = page.shared.has_judgement
            html.append(_table(rows, page))
            if page.shared.has_judgement and not was_explained:
                html.append(_JUDGEMENT_KEY)
    return "".join(html)


def terms_html(page: NoteContext) -> str:
    """The note's named conditions, folded: its rows spell them out, so few readers need them."""
    if not page.shared.terms:
        return ""
    return (
        '<details class="bid-terms"><summary>Terms used in the tables</summary>\n'
        f"<dl>{''.join(page.shared.terms)}</dl></details>\n"
    )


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
