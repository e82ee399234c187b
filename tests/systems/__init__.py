"""The bundled systems, compiled without a database."""

from functools import cache

from conventions.auction import Vulnerability
from conventions.notation import read_auction, read_hand
from explorer.notebooks.bundled import bundled_systems
from explorer.notebooks.compiled import system_of


@cache
def compiled(slug):
    """The system and its mistakes. The site's pages share this compilation."""
    (notes,) = [system.notes for system in bundled_systems() if system.slug == slug]
    return system_of(notes)


def bundled(slug):
    system, _ = compiled(slug)
    return system


def calls(slug, auction, hand, vul="none"):
    call = bundled(slug).bid(read_auction(auction, Vulnerability(vul)), read_hand(hand))
    return call and call.slug
