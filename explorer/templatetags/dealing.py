"""What pages say about dealing and solving."""

from django import template

from conventions.deals.solver import is_installed
from conventions.system.seats import how_read
from explorer.location import Location

register = template.Library()
register.simple_tag(is_installed, name="has_solver")


@register.filter
def their_calls_read(location: Location) -> str:
    """How the opponents' calls shape the deals, or "" if they do not."""
    return how_read(location.position, location.their_system)
