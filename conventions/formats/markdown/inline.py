"""A line of Markdown as plain words, or written again with only its styles and safe links."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from conventions.formats.bml.inline import literal
from conventions.tables.meanings import tidy
from conventions.tables.stars import alert_star

Address = Callable[[str], str]  # From a link's target to its new one, or to "" if it has none.

_LONGEST = 4000  # A longer line is taken as it stands, since some inputs slow the parser.
_MARKUP = re.compile(r"[\\`*_\[<&~]")
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|font|div|su[bp]|small|big|mark|code|kbd|center|br|hr|img"
    r"|details|summary|ul|ol|li|table|thead|tbody|t[rdh]|h[1-6])(?:\s[^<>]{0,500})?/?>",
    re.IGNORECASE,
)
_STYLES = {"strong": "**", "em": "*", "s": "~~"}
_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)

_PARSER = MarkdownIt("js-default")
_PARSER.inline.ruler.before("emphasis", "alert_star", alert_star)


def without_tags(text: str) -> str:
    text = re.sub(r"(?i)<(/?)(?:s|del|strike)>", "~~", text)
    return _TAG.sub(lambda tag: " " * tag[0].lower().startswith("<br"), text)


def _tokens(text: str) -> list[Token]:
    if len(text) > _LONGEST or not _MARKUP.search(text):
        return [Token("text", "", 0, content=text)]
    return _PARSER.parseInline(text)[0].children or []


def _picture(token: Token) -> str:
    return f"(picture: {token.content or token.attrs['src']})"


def _words(text: str, keeps_addresses: bool) -> Iterator[str]:
    address = ""
    for token in _tokens(text):
        if token.type == "image":
            yield _picture(token)
        elif token.type == "link_open":
            address = "" if token.markup else str(token.attrs["href"])
        elif token.type == "link_close" and keeps_addresses and _WEB.match(address):
            yield f" ({address})"
        elif token.tag == "s":  # What is struck out must not pass for a row.
            yield "~~"
        else:
            yield token.content


@lru_cache(maxsize=1024)
def plain(text: str, *, keeps_addresses: bool = False) -> str:
    r"""The words alone, with suit symbols.

    >>> plain(r"**2!c**\* asks &amp; [invites](#x)")
    '2♣* asks & invites'
    """
    words = "".join(_words(text, keeps_addresses)).replace("**", "")
    return " ".join(tidy(words).split())


def is_one_link(text: str) -> bool:
    """Whether it is a link and no more, as in a table of contents."""
    return bool(re.fullmatch(r"\[[^\[\]]+\]\([^()]*\)", text.strip("*_")))


def restyled(text: str, address: Address) -> str:
    """Markdown that holds the same words and styles, and no HTML, picture or dead link."""
    pieces, target = [], ""
    for token in _tokens(text):
        if token.type == "image":
            pieces.append(literal(_picture(token)))
        elif token.type == "link_open":
            written = str(token.attrs["href"])
            target = written if _WEB.match(written) else address(written)
            pieces.append("[" if target else "")
        elif token.type == "link_close":
            pieces.append(f"]({target.replace('(', '%28').replace(')', '%29')})" if target else "")
        elif token.tag in _STYLES:
            pieces.append(_STYLES[token.tag])
        elif token.type == "code_inline" and "`" not in token.content:
            pieces.append(f"`{token.content}`")
        else:
            pieces.append(literal(tidy(token.content)))
    return " ".join("".join(pieces).split())
