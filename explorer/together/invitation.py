"""The link to partner's seat, which a player is shown only until partner has taken it."""

from typing import NamedTuple

from django.http import HttpRequest

from explorer.pages.sharing import KEYED_LINKS_SHOWN, SharedLink, shared_link
from explorer.together.sitting import Sitting


class SeatInvitation(NamedTuple):
    link: SharedLink
    needs_membership: bool  # Whether only a member of the system can open it.
    keyed: list[tuple[str, str]]  # For an owner: the same under each of their newest share links.


def invitation_for(request: HttpRequest, sitting: Sitting) -> SeatInvitation | None:
    partner, location = sitting.partner, sitting.location
    if partner is None or partner.is_taken:
        return None
    path, notebook = partner.get_absolute_url(), location.notebook
    needs_membership = not (notebook.public or notebook.share_key or partner.user_id)
    keyed = []
    if needs_membership and location.is_owner:
        shares = notebook.share_links.known_to(request.user)[:KEYED_LINKS_SHOWN]
        keyed = [(share.label, shared_link(request, path, share.token).url) for share in shares]
    return SeatInvitation(shared_link(request, path, notebook.share_key), needs_membership, keyed)
