"""Renders a page of the manual, with the anchors that GitHub gives the same file."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from explorer.markup.cards import coloured

Tokens = Sequence[Token]

_PARSER = MarkdownIt("js-default").disable("image")


class Heading(NamedTuple):
    anchor: str
    text: str


class Rendered(NamedTuple):
    title: str
    sections: list[Heading]
    body: SafeString  # Without the title.
    links: list[str]


class _Renderer(RendererHTML):
    """Each method renders the tokens of that name. What may scroll takes the focus."""

    def text(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return coloured(tokens[idx].content)

    def table_open(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return '<div class="table-scroll" tabindex="0"><table>\n'

    def table_close(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return "</table></div>\n"

    def code_block(self, tokens: Tokens, idx: int, options: OptionsDict, env: EnvType) -> str:
        return f'<pre tabindex="0"><code>{coloured(tokens[idx].content)}</code></pre>\n'

    fence = code_block


def anchor_of(heading: str, taken: set[str]) -> str:
    """The heading's name in a link. A name that is taken gets a number.

    >>> anchor_of("The offline copy (offline)", set()), anchor_of("Limits", {"limits"})
    ('the-offline-copy-offline', 'limits-1')
    """
    name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    numbered = (f"{name}-{number}" if number else name for number in range(len(taken) + 1))
    return next(anchor for anchor in numbered if anchor not in taken)


def _words(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def render_manual(text: str, address_of: Callable[[str], str]) -> Rendered:
    """`address_of` gives the site's address for a link as the file has it."""
    tokens = _PARSER.parse(text)
    title = ""
    if tokens and tokens[0].tag == "h1":
        title, tokens = _words(tokens[1]), tokens[3:]
    sections, links, anchors = [], [], set[str]()
    for index, token in enumerate(tokens):
        if style := token.attrs.pop("style", None):  # The security policy forbids it.
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        if token.type == "heading_open":
            words = _words(tokens[index + 1])
            token.attrs["id"] = anchor = anchor_of(words, anchors)
            anchors.add(anchor)
            if token.tag == "h2":
                sections.append(Heading(anchor, words))
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs["href"] = address = address_of(str(child.attrs["href"]))
                links.append(address)
    body = _Renderer().render(tokens, _PARSER.options, {})
    return Rendered(title, sections, mark_safe(body), links)
