"""A pair's own small relay with every kind of stop, for "Place the contract".

Over 1NT responder asks. 2♦ to 2NT show the four-card suit, from spades down. The next steps are for
three controls or fewer, four, and so on. Seven controls are a maximum, which runs from 3NT.
"""

import re
from html import unescape

from conventions.notation import read_hand

NOTE = """```bids
1N = Strong and flat {hcp 15-17, shape 4333}
  2C! = Asks @relay {hcp 8+}
    #USE relay ask=flat
```

```relay
#RELAY flat
#QUESTION suit Which suit?
Four spades {S 4} no zoom
Four hearts {H 4} no zoom
Four diamonds {D 4} no zoom
Four clubs {any} no zoom

#STRENGTH controls How many controls?
0-3, 4 and so on

#EXTRAS maximum
7 and so on

#RUN 3N

#SCAN order=rank
A

#STOPS up to 3N
3N = to play
4D = signal
4H 4S = slam try
next 1 steps = key cards
pass games slams = to play
```"""

RELAYER = read_hand("AJ54.K4.QJ54.J54")  # 12 HCP.
MINIMUM = read_hand("KQ32.AJ2.K32.Q32")  # 15 HCP and four controls.
MAXIMUM = read_hand("K632.A32.A32.AQ2")  # 17 HCP and seven controls.


def action_of(page):
    return unescape(re.search(r'ask" method="post" action="(.*?)"', page.text)[1])


def first_page(client, teller=MINIMUM, system="ours"):
    """By the link that the site itself gives for this deal."""
    typed = client.get(f"/s/{system}/practice/place/1N-2C-2D/?west={teller}&east={RELAYER}&n=a")
    return client.get(action_of(typed))


def call(client, page, answer):
    stamp = re.search('name="stamp" value="(.*?)"', page.text)[1]
    return client.post(action_of(page), {"stamp": stamp, "answer": answer}, follow=True)
