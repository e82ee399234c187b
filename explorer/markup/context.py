"""The note that is being rendered, and the addresses that it links to."""

from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from conventions.auction import Auction, Vulnerability
from conventions.condition import Definitions
from conventions.summary.rows import RowLines
from conventions.tables import WrittenSystem
from conventions.tables.effort import Meter

_LINK_EFFORT = 3
_THIS_SITE = "this-site.invalid"
# Anything else could run a script, or start a program.
_SAFE_SCHEMES = ("", "http", "https", "ftp", "mailto", "tel")


@dataclass
class Shared:
    """What the tables of one note build up between them."""

    lines: RowLines
    terms: list[str] = field(default_factory=list)  # As HTML.
    has_judgement: bool = False


class NoteContext(NamedTuple):
    notebook_slug: str
    system: WrittenSystem
    note_slug: str
    contents_url: str  # Each note's page is directly below it.
    meter: Meter
    shared: Shared
    names: Definitions = Definitions()  # Those of the table being drawn.

    def link(self, auction: Auction, label: SafeString) -> SafeString:
        """A link to the auction's page in the explorer."""
        self.meter.spend(_LINK_EFFORT + len(auction.calls) / 10)
        calls = [auction.slug] if auction.slug else []
        url = reverse("auction", args=[self.notebook_slug, *calls])
        if auction.vul != Vulnerability.NONE:
            url += f"?vul={auction.vul}"
        return format_html('<a class="auction-link" href="{}">{}</a>', url, label)

    def resolve(self, href: str) -> str:
        """A link as it would work on the note's own page, or "" if it is not safe to follow."""
        self.meter.spend(_LINK_EFFORT)
        if href.startswith(("#", "?")) and not self.note_slug:
            return href
        # With a host, no run of "../" can climb out of the path and become a scheme.
        own_page = f"//{_THIS_SITE}{self.contents_url}{self.note_slug or '-'}/"
        try:
            address = urlsplit(urljoin(own_page, href))
        except ValueError:
            return ""
        if address.scheme not in _SAFE_SCHEMES:
            return ""
        if address.scheme or address.netloc != _THIS_SITE:
            return address.geturl()
        # Two slashes would make the start of the path a host.
        return address._replace(netloc="", path="/" + address.path.lstrip("/")).geturl()
