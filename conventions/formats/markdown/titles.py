"""What the title of a file says about its tables, which is less than a heading would."""

import re
from collections.abc import Sequence
from dataclasses import replace

from conventions.formats.markdown.cues import Cue, read_cue
from conventions.formats.markdown.document import Block, Heading
from conventions.formats.markdown.inline import plain

_STILL_HOLDS = re.compile(r"(?i)\b(?:old|obsolete|former|previous|vul|nv\b|\w*favou?rable)")
_BOTH_SIDES = re.compile(r"(?i)(?:\b(?<!ive )(?:bidding|system)|constructive)(?:,| and| &) ")
_SYSTEM_WITH = re.compile(r"(?i)(?:acol|sayc|standard|2/1)(?:,| with| \()")
_CLUB_SYSTEM = re.compile(r"(?i)1[♣c] system")


def _covers_openings(cue: Cue, headings: Sequence[Heading]) -> bool:
    """Whether a heading just below the title is about other openings than the title names."""
    below = (read_cue(plain(each.text)) for each in headings if each.depth == 2)
    return any(
        not each.is_contested
        and (
            re.fullmatch(r"(?:our |the )?opening(?:s| bids)", each.wording)
            or (each.wording == "§ opening" and each.sequences[0][0] != cue.sequences[0][0])
        )
        for each in below
    )


def title_cues(blocks: Sequence[Block]) -> dict[Heading, Cue]:
    """The cue of the heading that all the others stand under, if there is one."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    tops = [heading for heading in headings if heading.depth == 1]
    if len(tops) != 1 or len(headings) == 1:
        return {}
    cue = read_cue(plain(tops[0].text))
    if _STILL_HOLDS.search(cue.text):
        return {}
    name_only = Cue(cue.text, scope=cue.scope, has_topic=True)
    if cue.is_contested:
        if _BOTH_SIDES.search(cue.text) and not cue.sequences:
            cue = name_only
    elif cue.sequences:
        if _SYSTEM_WITH.search(cue.text) or _covers_openings(cue, headings):
            cue = name_only
        elif _CLUB_SYSTEM.search(cue.text):
            cue = replace(cue, objection="the call in the title may only describe the system")
    # A condition that holds for all the tables parts none from another.
    return {tops[0]: cue if cue.sequences else replace(cue, condition="")}
