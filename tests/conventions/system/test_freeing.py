"""A system that nothing uses is freed at once. The server seldom collects garbage in full."""

import gc
import weakref

from conventions.notation import read_auction, read_hand
from conventions.suggestions import suggest
from conventions.summary import summary_of
from conventions.tables import compile_system

NOTES = """```bids
#USE keycard trumps=agreed

1S = Five {hcp 12+, S 5+}
  raise = Support {fit, hcp 6-9}
    game = Enough {combined 25+}
```"""


def test_a_system_that_has_been_used_is_in_no_cycle():
    gc.disable()
    try:
        system, _ = compile_system([("note", NOTES)])
        position = system.position(read_auction("1S-2S"))
        assert all(summary_of(position, option).text for option in position.options)
        assert suggest(position, read_hand("AQ432.K32.K32.32"))
        gone = weakref.ref(system)
        del system, position
        assert gone() is None
    finally:
        gc.enable()
