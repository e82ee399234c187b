"""A small relay in which responder asks and opener tells, for what must not assume the 1♣ relay.

1NT is any 4333 with 15-17. The cheapest bid then asks for the four-card suit from spades down, for
the controls from 3 or fewer up, and for the aces.
"""

from conventions.tables import compile_system

NOTE = """```bids
1N = Strong and flat {hcp 15-17, shape 4333}
  #USE relay ask=flat next=ask
```

```relay
#RELAY flat
#QUESTION suit Which suit?
Four spades {S 4}
Four hearts {H 4}
Four diamonds {D 4}
Four clubs {any} no zoom

#STRENGTH controls How many controls?
0-3, 4 and so on

#SCAN order=rank
A
```"""


def responder_asks():
    """`NOTE` as a system."""
    system, mistakes = compile_system([("notrump", NOTE)])
    assert not mistakes
    return system
