"""Keeps the links of rendered HTML inside the offline copy."""

import re
from collections.abc import Collection
from html import escape, unescape
from urllib.parse import parse_qs, unquote, urlsplit

from django.utils.safestring import SafeString, mark_safe

from conventions.errors import BridgeError
from conventions.notation import read_auction
from explorer.location import read_vul

# A user's own < and " are escaped by now, so this finds only real tags.
_SITE_LINK = re.compile(r'(<a\b[^<>]*?) href="(/[^"]*)"')


def _in_file(address: str, root: str, anchors: Collection[str]) -> str:
    """The hash that stands for one of the site's addresses, or "" if the file has no such page."""
    parts = urlsplit(address)
    if not parts.path.startswith(root):
        return ""
    page, _, rest = unquote(parts.path.removeprefix(root)).strip("/").partition("/")
    if page in ("notes", "examples"):
        anchor = f"{page.removesuffix('s')}-{rest}" if rest else page
        return f"#{anchor}" if not rest or anchor in anchors else ""
    if page not in ("", "auction", "tree"):
        return ""
    try:
        vul = read_vul(parse_qs(parts.query).get("vul", [""])[-1])
        return f"#/{read_auction(rest).slug}?vul={vul}"
    except BridgeError:
        return ""


def kept_inside(html: str, root: str, anchors: Collection[str]) -> SafeString:
    """Points each link to the site at its place in the file. One that has none becomes text."""

    def relinked(link: re.Match[str]) -> str:
        target = _in_file(unescape(link[2]), root, anchors)
        return f'{link[1]} href="{escape(target)}"' if target else link[1]

    return mark_safe(_SITE_LINK.sub(relinked, html))
