"""BML's inline styles and links as Markdown, with all other text kept as text."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from conventions.tables.meanings import tidy
from conventions.tables.patterns import read_head

_LINK = r"\[(?P<label>[^\[\]]+)\]\((?P<target>(?:#|\w+:|[./]|www\.)(?:[^()]|\([^()]*\))*)\)"
_LINKS = re.compile(_LINK)
# Styles start and end at the edge of a word, so that 4=4=1=4 and T/O stay as they are.
_STYLED = re.compile(
    rf"{_LINK}|(?P<url>https?://[^\s<>]*[^\s<>.,;:!?)])"
    r"""|(?<![^\s(\["“])(?P<mark>\*\*|[*/=])(?![\s*=]|(?P=mark))"""
    r"""(?P<styled>(?:(?!(?P=mark)).)+)(?<!\s)(?P=mark)(?=$|[\s.,;:?)\]"”]|!(?![cdhs]))"""
)
_SPECIAL = re.compile(r"[\\`*_\[\]|~]|<(?=[^\s\d=])|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[#>+=-]))")


def anchor(heading: str) -> str:
    """What a link and the heading that it names have in common."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def at_line_start(markdown: str) -> str:
    """Keeps the text from starting a heading, list or quotation."""
    return _BLOCK_START.sub(r"\g<0>\\", markdown, count=1)


def without_links(text: str) -> str:
    """The text with each link put into words, for titles and meanings."""

    def plain(link: re.Match[str]) -> str:
        label, target = link["label"], link["target"].removeprefix("#")
        if link.start() == margin and label.strip() and read_head(label.split()[0]):
            # `[2N system on](#…)` names a method, and is no row for 2NT.
            return label if read_head(label) or "=" in label else f"“{label}”"
        return label if anchor(target) in anchor(label) else f"{label} (see {target})"

    if "](" not in text:
        return text
    margin = len(text) - len(text.lstrip())
    return _LINKS.sub(plain, text)


def unstyled(text: str) -> str:
    """The text without the marks of its styles.

    >>> unstyled("/Polish Club/ and *1C*, T/O")
    'Polish Club and 1C, T/O'
    """
    return _STYLED.sub(lambda found: found["styled"] or found[0], text)


def _styled(found: re.Match[str], slugs: Mapping[str, str]) -> str:
    if found["url"]:
        return f"<{found['url']}>"
    target = found["target"]
    if target:
        if target.startswith("#"):
            slug = slugs.get(anchor(unquote(target)))
            if slug is None:
                return literal(tidy(without_links(f".{found[0]}")[1:]))
            target = f"../{slug}/"
        address = quote(re.sub(r"^www\.", "https://www.", target), safe="%/:?#&=+@,;!")
        return f"[{literal(tidy(found['label']))}]({address})"
    if found["mark"] == "=":
        return literal(found["styled"]) if "`" in found["styled"] else f"`{found['styled']}`"
    mark = "_" if found["mark"] == "/" else "**"
    return mark + inline(found["styled"], slugs) + mark


def inline(text: str, slugs: Mapping[str, str]) -> str:
    """One line of BML as Markdown. `slugs` gives the note for each heading's anchor.

    >>> inline("*Strong*, /or/ 4=4=1=4 T/O_2", {})
    '**Strong**, _or_ 4=4=1=4 T/O\\\\_2'
    """
    pieces, done = [], 0
    for found in _STYLED.finditer(text):
        pieces += [literal(tidy(text[done : found.start()])), _styled(found, slugs)]
        done = found.end()
    return "".join([*pieces, literal(tidy(text[done:]))])
