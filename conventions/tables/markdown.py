"""The Markdown of notes, and a parse of it that stops at the limit on work."""

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from conventions.tables.effort import Meter, text_effort

# In units of effort.
_TOKEN, _BLOCK_STEP, _INLINE_STEP, _LOOK_AHEAD, _LINE = 0.6, 0.7, 0.4, 0.05, 0.1


def markdown() -> MarkdownIt:
    """A parser for notes: HTML stays text, a new line is kept, and there are no images."""
    return MarkdownIt("js-default", {"breaks": True}).disable("image")


BLOCKS_ONLY = markdown().disable(["inline", "text_join"])


class _MeteredTokens(list[Token]):
    """Counts tokens as they are made, since one row of a table can make thousands."""

    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self.meter = meter

    def append(self, token: Token) -> None:
        self.meter.spend(_TOKEN)
        super().append(token)


def _meter_blocks(state: StateCore) -> None:
    meter = state.env["meter"]
    meter.spend(_LINE * state.src.count("\n") + text_effort(state.src))
    state.tokens = _MeteredTokens(meter)


def _meter_inlines(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.children = _MeteredTokens(state.env["meter"])


def _meter_links(state: StateCore) -> None:
    """Counts each link's address and title, which are repeated wherever it is used."""
    for token in state.tokens:
        for child in token.children or ():
            for value in child.attrs.values():
                state.env["meter"].spend(1 + 4 * text_effort(str(value)))


def _block_step(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.env["meter"].spend(_BLOCK_STEP)
    return False


def _inline_step(state: StateInline, silent: bool) -> bool:
    state.env["meter"].spend(_INLINE_STEP)
    return False


class _MeteredInline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """Counts the look-ahead from a "[" to its "]", which does not try the rules again."""
        state.env["meter"].spend(_LOOK_AHEAD)
        super().skipToken(state)


class MeteredMarkdown:
    """Reads what `markdown()` reads. Its extra rules only count, and never match."""

    def __init__(self) -> None:
        self.parser = parser = markdown()
        inline_rules = parser.inline.ruler
        parser.inline = _MeteredInline()
        parser.inline.ruler = inline_rules
        parser.core.ruler.before("block", "meter_blocks", _meter_blocks)
        parser.core.ruler.before("inline", "meter_inlines", _meter_inlines)
        parser.core.ruler.after("inline", "meter_links", _meter_links)
        may_end = ["paragraph", "reference", "blockquote", "list"]
        parser.block.ruler.before("table", "meter", _block_step, {"alt": may_end})
        parser.inline.ruler.before("text", "meter", _inline_step)

    def parse(self, text: str, meter: Meter | None = None) -> list[Token]:
        """The text's tokens. Raises TooLarge."""
        return self.parser.parse(text, {"meter": meter or Meter()})


METERED = MeteredMarkdown()  # Shared, so a caller that adds rules makes its own.
