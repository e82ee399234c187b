"""The parts of a page that repeat most. As template loops they took a quarter of a click."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from conventions.odds import percent
from explorer.markup.cards import card, coloured
from explorer.pages.auction import Key
from explorer.pages.tree import MeaningLine, Twig
from explorer.templatetags.bridge import per_mille

register = template.Library()


def _key(key: Key) -> str:
    if not key.url:
        return '<span aria-hidden="true"></span>'
    lit = ' class="agreed"' if key.agreed else ""
    return f'<a href="{escape(key.url)}"{lit}>{card(key.call)}</a>'


@register.filter
def bidding_box(keys: list[Key]) -> SafeString:
    return SafeString("".join(map(_key, keys)))


def _span(kind: str, text: str) -> str:
    return f'<span class="{kind}">{coloured(text)}</span>'


def _arrow(twig: Twig) -> str:
    if not twig.tree_url:
        return '<span class="arrow"></span>'
    return (
        f'<a class="arrow" href="{escape(twig.tree_url)}" data-branch="{escape(twig.branch_url)}" '
        f'aria-expanded="{"true" if twig.branch else "false"}" '
        f'aria-label="Steps after {twig.option.call}"></a>'
    )


def _line(line: MeaningLine) -> str:
    chance = "" if line.chance is None else f" <small>{escape(percent(line.chance))}</small>"
    condition = f" {_span('condition', line.condition)}" if line.condition else ""
    return f'<span class="line">{coloured(line.text)}{chance}{condition}</span>'


def _odds(twig: Twig) -> str:
    if twig.chance is None:
        return f'<span class="odds" id="{twig.odds_id}"></span>' if twig.odds_id else ""
    bar = f'<progress aria-hidden="true" max="1000" value="{per_mille(twig.chance)}"></progress>'
    return f'<span class="odds">{bar}{escape(percent(twig.chance))}</span>'


@register.filter
def row(twig: Twig) -> SafeString:
    """One call of the tree: its arrow, card, meanings and odds."""
    reason = _span("because", twig.chosen) if twig.chosen else _span("why", twig.why)
    html = (
        f'{_arrow(twig)}\n<a class="make{" chosen" if twig.chosen else ""}" '
        f'href="{escape(twig.url)}">{card(twig.option.call, twig.theirs)}'
        f'<span class="says">{"".join(map(_line, twig.lines))}{reason}</span>{_odds(twig)}</a>'
    )
    if twig.kind_url:
        tag = _span("tag", str(twig.option.kind))
        html += f'<a class="kind" href="{escape(twig.kind_url)}">{tag}</a>'
    return SafeString(html)
