"""Draws the parts that the explorer's panels repeat most, as template loops would slow a click."""

from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString

from conventions.call import SUITS
from conventions.hand import Shape
from conventions.odds import percent
from conventions.summary import summary_of_made
from explorer.markup.cards import card, coloured
from explorer.pages.auction import Cell, Key, Setting
from explorer.pages.decoder import Outcome, SuitShown

register = template.Library()


def _key(key: Key) -> str:
    if not key.url:
        return '<span aria-hidden="true"></span>'
    lit = ' class="agreed"' if key.agreed else ""
    return f'<a href="{escape(key.url)}"{lit}>{card(key.call)}</a>'


@register.filter
def bidding_box(keys: list[Key]) -> SafeString:
    return SafeString("".join(map(_key, keys)))


def _setting(setting: Setting) -> str:
    current = ' aria-current="true"' if setting.is_current else ""
    return f'<a href="{escape(setting.url)}"{current}>{escape(setting.label)}</a>'


@register.filter
def switch(settings: list[Setting]) -> SafeString:
    """A row of links, of which one is the current setting."""
    links = "".join(map(_setting, settings))
    return SafeString(f'<span class="switch" data-keep-scroll>{links}</span>')


@register.filter
def gloss(cell: Cell) -> SafeString:
    """The meaning of a call that was made."""
    meaning = summary_of_made(cell.call) if cell.call else ""
    if cell.is_suggested:
        meaning = f"Suggested. {meaning}" if meaning else "Suggested"
    return SafeString(f'<span class="gloss">{coloured(meaning or "No agreement")}</span>')


@register.filter
def made_card(cell: Cell) -> SafeString:
    """The card of a call that was made, which says whose it is wherever the grid has no columns."""
    assert cell.call
    return card(cell.call.turn.call, theirs=not cell.call.turn.ours)


def _cell(cell: Cell, *, glossed: bool) -> str:
    if cell.call:
        meaning = gloss(cell) if glossed else ""
        marked = ' class="suggested" title="Suggested, not agreed"' if cell.is_suggested else ""
        return f'<a href="{escape(cell.url)}"{marked}>{made_card(cell)}{meaning}</a>'
    classes = "card blank to-call" if cell.is_next else "card blank"
    return f'<span class="{classes}">{escape(cell.text)}</span>' if cell.text else ""


@register.filter
def call_cells(cells: list[Cell], contested: bool) -> SafeString:
    """One round of the auction's grid. Four columns leave no room for meanings."""
    return SafeString("".join(f"<td>{_cell(c, glossed=not contested)}</td>" for c in cells))


def _honour(rank: str, chance: float, about: str) -> str:
    if chance == 1:
        state, text = "held", "yes"
    elif chance == 0:
        state, text = "denied", "no"
    else:
        state, text = "", about + percent(chance)
    return f'<td class="honour {state}">{rank}<small>{escape(text)}</small></td>'


@register.filter
def suit_cells(shown: SuitShown) -> SafeString:
    """One suit of the teller's hand: its length, its honours and any lower cards."""
    cells = [
        f'<th scope="row">{coloured(shown.suit.symbol)}</th>',
        f'<td class="length">{escape(shown.length)}</td>',
        *(_honour(rank, chance, shown.about) for rank, chance in shown.honours.items()),
    ]
    if shown.lower:
        cells.append(f'<td class="lower">{escape(shown.lower)}</td>')
    return SafeString("".join(cells))


def _outcome_text(outcome: Shape | str) -> str:
    if isinstance(outcome, Shape):
        return str(outcome)
    holdings = zip(SUITS, outcome.split("."), strict=True)
    return " ".join(suit.symbol + (holding or "–") for suit, holding in holdings)


@register.filter
def chances(outcomes: Sequence[Outcome], about: str) -> SafeString:
    """A list of shapes or layouts, each with its chance."""
    items = "".join(
        f"<li><span>{coloured(_outcome_text(outcome))}</span> "
        f"<b>{escape(about + percent(chance))}</b></li>"
        for outcome, chance in outcomes
    )
    return SafeString(f'<ul class="chances">{items}</ul>')
