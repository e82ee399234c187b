"""Draws a call of the tree, and its exact rule. It is in Python because a page repeats it so."""

from dataclasses import replace
from html import escape

from django import template
from django.utils.safestring import SafeString

from conventions.odds import percent
from explorer.markup.cards import card, coloured
from explorer.pages.tree import MeaningLine, Twig
from explorer.templatetags.bridge import per_mille

register = template.Library()


def _span(kind: str, text: str) -> str:
    return f'<span class="{kind}">{coloured(text)}</span>'


def _arrow(twig: Twig) -> str:
    if not twig.tree_url:
        return '<span class="arrow"></span>'
    expanded = "true" if twig.branch else "false"
    return (
        f'<a class="arrow" href="{escape(twig.tree_url)}" data-branch="{escape(twig.branch_url)}" '
        f'aria-expanded="{expanded}" aria-label="Steps after {twig.option.call}"></a>'
    )


def _line(line: MeaningLine) -> str:
    chance = "" if line.chance is None else f" <small>{escape(percent(line.chance))}</small>"
    condition = f" {_span('condition', line.condition)}" if line.condition else ""
    return f'<span class="line">{coloured(line.text)}{chance}{condition}</span>'


def _rule(summary: str, lines: list[MeaningLine], why: str) -> str:
    """Each meaning over its condition, then the reason. A lone meaning is not said twice."""
    if len(lines) == 1 and lines[0].text == summary:
        lines = [replace(lines[0], text="")]
    return "".join(map(_line, lines)) + (_span("step-why", why) if why else "")


@register.simple_tag
def exact_rule(summary: str, lines: list[MeaningLine], why: str) -> SafeString:
    """What a call's summary leaves out, if anything."""
    rule = _rule(summary, lines, why)
    return SafeString(f'<div class="rule">{rule}</div>' if rule else "")


def _odds(twig: Twig) -> str:
    if twig.chance is None:
        return f'<span class="odds" id="{twig.odds_id}"></span>' if twig.odds_id else ""
    bar = f'<progress aria-hidden="true" max="1000" value="{per_mille(twig.chance)}"></progress>'
    place = f' id="{twig.odds_id}"' if twig.odds_id else ""
    return f'<span class="odds"{place}>{bar}{escape(percent(twig.chance))}</span>'


@register.filter
def tree_row(twig: Twig) -> SafeString:
    """One call of the tree: its arrow, card, summary, exact rule and odds."""
    because = _span("because", twig.chosen) if twig.chosen else ""
    classes = "make chosen" if twig.chosen else "make"
    rule = _rule(twig.summary, twig.lines, "" if twig.chosen else twig.why)
    why = f'<span class="why">{rule}</span>' if rule else ""
    html = (
        f'{_arrow(twig)}\n<a class="{classes}" href="{escape(twig.url)}">'
        f"{card(twig.option.call, theirs=twig.theirs)}"
        f'<span class="says">{_span("summary", twig.summary)}{why}{because}</span>'
        f"{_odds(twig)}</a>"
    )
    if twig.kind_url:
        tag = _span("tag", str(twig.option.kind))
        html += f'<a class="kind" href="{escape(twig.kind_url)}">{tag}</a>'
    return SafeString(html)
