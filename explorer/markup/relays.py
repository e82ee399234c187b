"""`relay` blocks as HTML: each question as its steps."""

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from conventions.call import Call
from conventions.relay.described import Line, Part
from conventions.tables.effort import text_effort
from conventions.tables.fences import Fence
from conventions.tables.relays import parts_of, source_of
from explorer.markup.cards import card, coloured
from explorer.markup.context import NoteContext

_PART_EFFORT = 10


def _line(line: Line, page: NoteContext) -> str:
    page.meter.spend(2 + 3 * text_effort(line.text + line.then))
    if isinstance(line.label, Call):
        label: SafeString = card(line.label)
    else:
        label = format_html('<span class="relay-step">{}</span>', coloured(line.label))
    label = (
        page.link(line.auction, label) if line.auction else format_html("<span>{}</span>", label)
    )
    then = f' <span class="condition">{coloured(line.then)}</span>' if line.then else ""
    meaning = f'<span class="bid-meaning">{coloured(line.text)}{then}</span>'
    return f'<li><div class="bid-row">{label} {meaning}</div></li>\n'


def _part(part: Part, page: NoteContext) -> str:
    page.meter.spend(_PART_EFFORT + 3 * text_effort(part.heading + part.remark))
    if not part.lines:
        text = f"<b>{coloured(part.heading)}</b>" if part.heading else coloured(part.remark)
        return f"<p>{text}</p>\n"
    about = [f"After {page.link(part.auction, coloured(part.auction))}."] if part.auction else []
    about += [coloured(part.remark)] if part.remark else []
    caption = f"<b>{coloured(part.heading)}</b> <small>{' '.join(about)}</small>"
    lines = "".join(_line(line, page) for line in part.lines)
    return (
        f'<figure class="bid-table relay-part"><figcaption>{caption}</figcaption>\n'
        f"<ul>{lines}</ul></figure>\n"
    )


def relay_html(fence: Fence, page: NoteContext) -> SafeString:
    """Its parts in words or, where it has a mistake or is only quoted, its source."""
    parts = parts_of(page.system, page.note_slug, fence)
    if parts is None:
        return format_html('<pre tabindex="0"><code>{}</code></pre>\n', coloured(source_of(fence)))
    return mark_safe("".join(_part(part, page) for part in parts))
