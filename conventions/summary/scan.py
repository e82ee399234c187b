"""An answer in the scan for honours: its step first, and then what all its readings have shown."""

from collections.abc import Sequence

from conventions.sets.picture import Picture
from conventions.summary.facts import Fact, Place
from conventions.summary.line import Summary
from conventions.system.agreement import Scanned
from conventions.wording import capitalised


def scan_summary(scans: Sequence[tuple[Scanned, Picture | None]]) -> Summary:
    """From each reading of one bid, with its hands. The likeliest step leads."""
    sizes: dict[str, float] = {}
    holdings: dict[str, set[str]] = {}
    for scanned, picture in scans:
        size = picture.size if picture and len(scans) > 1 else 0
        sizes[scanned.step] = sizes.get(scanned.step, 0) + size
        holdings.setdefault(scanned.step, set()).add(scanned.holding)
    # Where only one of the holdings that make a step is possible, that says more.
    steps = [
        step if len(holdings[step]) > 1 else min(holdings[step])
        for step in sorted(sizes, key=lambda step: -sizes[step])
    ]
    first, *rest = (scanned for scanned, _ in scans)
    words = "; or ".join(steps)
    if first.zoomed and all(other.zoomed == first.zoomed for other in rest):
        words = f"{first.zoomed}; {words}"
    passed = [each for each in first.passed if all(each in other.passed for other in rest)]
    facts = tuple(Fact(each, Place.SHAPE) for each in passed)
    return Summary((capitalised(words),), facts, lead_in=". Has ")
