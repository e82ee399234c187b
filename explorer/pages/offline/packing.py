"""The written positions as JSON. What repeats is listed once, and known by its index.

texts     every summary, words, condition and remark
meanings  [summary, [[words, condition], …], kind]
pages     [{call: meaning}, [remark, …], whether doubles change nothing]
places    [[[situations, page], …], {call: place}, what lies beyond]
starts    {passes: [page for each vulnerability]}
openings  {call: place}

`situations` has a bit for each opening seat and vulnerability, in the order of SITUATIONS.
"""

import json
from collections.abc import Hashable
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from conventions.notation.spellings import TYPED
from conventions.system import SITUATIONS
from explorer.pages.offline.positions import Meaning, Page, Place, Positions

_BITS = {situation: 1 << index for index, situation in enumerate(SITUATIONS)}


class _Table(dict[Any, int]):
    def index(self, value: Hashable) -> int:
        return self.setdefault(value, len(self))


class _Packer:
    def __init__(self) -> None:
        self.texts, self.meanings, self.pages, self.places = _Table(), _Table(), _Table(), _Table()

    def meaning(self, meaning: Meaning) -> Hashable:
        rule = tuple(tuple(map(self.texts.index, line)) for line in meaning.rule)
        return self.texts.index(meaning.summary), rule, meaning.kind

    def page(self, page: Page) -> int:
        calls = tuple((slug, self.meanings.index(meaning)) for slug, meaning in page.calls)
        remarks = tuple(map(self.texts.index, page.remarks))
        return self.pages.index((calls, remarks, int(page.ignores_doubles)))

    def place(self, place: Place) -> int:
        pages = tuple(
            (sum(map(_BITS.__getitem__, at)), self.page(p)) for p, at in place.pages.items()
        )
        onward = tuple((slug, self.place(later)) for slug, later in place.onward.items())
        return self.places.index((pages, onward, place.beyond))


def packed(positions: Positions) -> SafeString:
    """JSON that is safe inside a script element."""
    packer = _Packer()
    data = {
        "starts": {s.auction.slug: list(map(packer.page, s.pages)) for s in positions.starts},
        "openings": {slug: packer.place(place) for slug, place in positions.openings.items()},
        "places": [(pages, dict(onward), beyond) for pages, onward, beyond in packer.places],
        "pages": [(dict(calls), *rest) for calls, *rest in packer.pages],
        "meanings": list(map(packer.meaning, packer.meanings)),
        "texts": list(packer.texts),
        "spellings": {word: call.slug for word, call in TYPED.non_bids.items()},
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # Without a "<", no meaning can end the element or start a comment in it.
    return mark_safe(text.replace("<", "\\u003c"))
