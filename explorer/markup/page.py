"""The note that is being rendered, and the addresses that it links to."""

from typing import NamedTuple
from urllib.parse import urljoin

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from conventions.auction import Auction, Vulnerability
from conventions.condition import Definitions
from conventions.system import System


class Page(NamedTuple):
    notebook_slug: str
    system: System
    note_slug: str
    names: Definitions = Definitions()  # Those of the table being drawn.

    def link(self, auction: Auction, label: SafeString) -> SafeString:
        calls = [auction.slug] if auction.slug else []
        url = reverse("auction", args=[self.notebook_slug, *calls])
        if auction.vul != Vulnerability.NONE:
            url += f"?vul={auction.vul}"
        return format_html('<a class="auction-link" href="{}">{}</a>', url, label)

    def resolve(self, href: str) -> str:
        """A link as it would work on the note's own page, wherever the note is shown."""
        if href.startswith(("#", "?")) and not self.note_slug:
            return href
        try:
            return urljoin(f"/s/{self.notebook_slug}/notes/{self.note_slug or '-'}/", href)
        except ValueError:  # A malformed host: the browser will say so.
            return href
