"""What the panel of a contract against its alternatives is given."""

from django import template

from explorer.models import TableBoard
from explorer.pages.placing import PlacingPanel
from explorer.together.scoring import names_at, placing_of
from explorer.together.sitting import Sitting

register = template.Library()


@register.simple_tag
def board_panel(sitting: Sitting, board: TableBoard) -> PlacingPanel:
    next_url = sitting.url("board-score", board.number)
    return PlacingPanel(placing_of(sitting, board), names_at(sitting, board), next_url)
