"""Renders the Markdown of a note."""

from collections.abc import Sequence
from itertools import islice

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from conventions.notation import with_symbols
from conventions.summary.rows import RowLines
from conventions.tables import WrittenSystem
from conventions.tables.effort import Meter, TooLarge, text_effort
from conventions.tables.fences import Fence
from conventions.tables.markdown import MeteredMarkdown
from conventions.tables.printed import without_remarks
from conventions.tables.stars import alert_star
from explorer.markup.auctions import with_auction_links
from explorer.markup.blocks import bids_html, steps_html, terms_html
from explorer.markup.cards import coloured
from explorer.markup.context import NoteContext, Shared
from explorer.markup.relays import relay_html

Tokens = Sequence[Token]

MOST_ROWS_SUMMARISED = 500
SUMMARY_ALLOWANCE = 15_000  # In the meter's units, but apart from it.


class _Renderer(RendererHTML):
    """Each public method renders the tokens of that name. `env` holds the NoteContext."""

    def _words(self, text: str, env: EnvType) -> str:
        return coloured(text) if env.get("in_link") else with_auction_links(text, env["page"])

    def text(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return self._words(with_symbols(tokens[idx].content), env)

    def code_inline(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return f"<code>{self._words(tokens[idx].content, env)}</code>"

    def link_open(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        env["in_link"] = True
        address = env["page"].resolve(str(tokens[idx].attrs["href"]))
        if address:
            tokens[idx].attrs["href"] = address
        else:
            del tokens[idx].attrs["href"]
        return self.renderToken(tokens, idx, options, env)

    def link_close(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        env["in_link"] = False
        return "</a>"

    # What may scroll takes the focus, so that a keyboard can scroll it.
    def table_open(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return '<div class="table-scroll" tabindex="0"><table>\n'

    def table_close(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return "</table></div>\n"

    def code_block(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return f'<pre tabindex="0"><code>{coloured(tokens[idx].content)}</code></pre>\n'

    def fence(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        fence = Fence.of(tokens[idx])
        if fence.kind == "bids":
            return bids_html(fence, env["page"])
        if fence.kind == "relay":
            return relay_html(fence, env["page"])
        if fence.kind == "steps":
            return steps_html(fence, env["page"])
        return self.code_block(tokens, idx, options, env)


_MARKDOWN = MeteredMarkdown()
_MARKDOWN.parser.inline.ruler.before("emphasis", "alert_star", alert_star)
_RENDERER = _Renderer()


def _adapt_to_page(tokens: Tokens) -> None:
    """Starts the headings at h2, and turns styles into classes.

    The page has its own h1, and its security policy forbids style attributes.
    """
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    top = min((int(token.tag[1]) for token in headings), default=2)
    for token in headings:
        token.tag = f"h{min(int(token.tag[1]) - top + 2, 6)}"
    for token in tokens:
        style = token.attrs.pop("style", None)
        if style:
            token.attrs["class"] = str(style).replace("text-align:", "align-")


def _allowance(tokens: Tokens, system: WrittenSystem, note_slug: str) -> int:
    """The work that may go on summaries. A large note gets none, as it is slow enough already."""
    fences = (Fence.of(token) for token in tokens if token.type == "fence")
    tables = (table for fence in fences for table in system.tables.get((note_slug, fence), ()))
    rows = (row for table in tables for row in table.walk() if row.readings)
    tested = (row for row in rows if row.readings[0].condition)
    return 0 if any(islice(tested, MOST_ROWS_SUMMARISED, None)) else SUMMARY_ALLOWANCE


def lay_out(
    text: str, notebook_slug: str, system: WrittenSystem, note_slug: str = ""
) -> SafeString:
    """The HTML of a note or commentary, for an element of class `prose`. Raises TooLarge."""
    meter = Meter()
    tokens = _MARKDOWN.parse(text, meter)
    _adapt_to_page(tokens)
    contents_url = reverse("notes", args=[notebook_slug])
    shared = Shared(RowLines(_allowance(tokens, system, note_slug)))
    page = NoteContext(notebook_slug, system, note_slug, contents_url, meter, shared)
    html = _RENDERER.render(tokens, _MARKDOWN.parser.options, {"page": page}) + terms_html(page)
    meter.spend(2 * text_effort(html))
    return mark_safe(html)


def render_note(
    text: str, notebook_slug: str, system: WrittenSystem, note_slug: str = ""
) -> SafeString:
    """As `lay_out`, but a text that is too large for that is shown as it was typed.

    Saving refuses such a text. It may have been stored earlier, or have grown with another note.
    """
    try:
        return lay_out(text, notebook_slug, system, note_slug)
    except TooLarge:
        return format_html(
            '<p class="remark">This is too much to lay out on one page, so it is shown as it was '
            'typed. An editor can split it into several notes.</p>\n<pre tabindex="0">{}</pre>\n',
            without_remarks(text),
        )
