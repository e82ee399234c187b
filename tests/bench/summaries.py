"""How many of the calls that random deals meet have a summary that needs no cutting."""

from conventions.summary.line import LINE, MORE
from explorer.notebooks.bundled import bundled_systems
from tests.bench.tools import report
from tests.hands import calls_of_random_deals
from tests.systems import bundled

DEALS = 3000


def run(options):
    for system in bundled_systems():
        texts = [each.text for each, *_ in calls_of_random_deals(bundled(system.slug), DEALS, 2)]
        whole = sum(0 < len(text) <= LINE and not text.endswith(MORE) for text in texts)
        mean = sum(map(len, texts)) / len(texts)
        figure = f"{whole / len(texts):.1%} of {len(texts):,}; mean {mean:.0f}"
        report(f"Summaries of {LINE} characters or fewer, uncut, in {system.slug}", figure, "97%")
