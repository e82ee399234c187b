"""What the panel of a contract against its alternatives is given."""

from django import template

from conventions.deals.placing import Placing
from explorer.location import Location
from explorer.models import TableBoard
from explorer.pages.placing import Names, PlacingPanel, signed_url
from explorer.together.scoring import names_at, placing_of
from explorer.together.sitting import Sitting

register = template.Library()


@register.simple_tag
def unstored_panel(location: Location, placing: Placing, names: Names) -> PlacingPanel:
    return PlacingPanel(placing, names, signed_url(location, placing, names))


@register.simple_tag
def board_panel(sitting: Sitting, board: TableBoard) -> PlacingPanel:
    next_url = sitting.url("board-score", board.number)
    return PlacingPanel(placing_of(sitting, board), names_at(sitting, board), next_url)
