"""`relay` blocks as HTML: each question as its steps. Also the settings that start one."""

from collections.abc import Iterator, Mapping

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from conventions.call import Call
from conventions.relay.convention import Relay
from conventions.relay.definition.directives import MOUNT_SETTINGS
from conventions.relay.definition.syntax import SUIT_NAMES
from conventions.relay.described import Line, Part
from conventions.relay.interference import Survives
from conventions.system.agreement import Convention
from conventions.tables.effort import text_effort
from conventions.tables.fences import Fence
from conventions.tables.relays import parts_of, source_of
from conventions.wording import listed
from explorer.markup.cards import card, coloured, suit_or_variable
from explorer.markup.context import NoteContext

_PART_EFFORT = 10
_SURVIVES = {
    Survives.NONE: "It is off if they bid or double",
    Survives.DOUBLE: "It stays on over a double",
    Survives.RELAY: "It stays on over a double, or a bid up to the relay",
    Survives.FIRST: "It stays on over a double, or a bid up to the first step",
    Survives.SECOND: "It stays on over a double, or a bid up to the second step",
}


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


def relay_words(relay: Convention, settings: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each thing that its `#USE` line sets."""
    assert isinstance(relay, Relay)
    start, placing = relay.start, relay.placing
    if start.question != relay.definition.start:
        yield f"It starts at “{start.question.replace('_', ' ')}”."
    if "first" in settings:
        yield f"The first step is {placing.last_bid.above()}."
    if placing.asker_is_next:
        yield "The next call asks."
    if "interference" in settings or not placing.survives_at_once:
        is_later = not placing.survives_at_once and placing.survives > Survives.DOUBLE
        but = ", though any bid before the first answer ends it" if is_later else ""
        yield f"{_SURVIVES[placing.survives]}{but}."
    changes = []
    for name, value in settings.items():
        if name.upper() in SUIT_NAMES:
            changes.append(f"{name.upper()} is {suit_or_variable(value)}")
        elif name not in MOUNT_SETTINGS:
            spelled = name.replace("_", " ").replace("hcp", "HCP")
            changes.append(f"{spelled} is {value.replace(',', ' then ')}")
    if changes:
        yield f"Here {listed(changes)}."
