"""An answer in the scan for honours: what is certain, in the scan's order, and then what is not."""

from collections.abc import Sequence

from conventions.sets.picture import Picture
from conventions.summary.line import Summary
from conventions.system.agreement import Scanned
from conventions.wording import capitalised

Scans = Sequence[tuple[Scanned, Picture | None]]


def _last_step(scans: Scans) -> str:
    """Where the scan stopped. If the readings differ on that, likelier cases come earlier."""
    first, _ = scans[0]
    if all(scanned.holding == first.holding for scanned, _ in scans):
        return first.holding
    if all(scanned.step == first.step for scanned, _ in scans):
        return first.step
    sizes: dict[str, float] = {}
    for scanned, picture in scans:
        sizes[scanned.case] = sizes.get(scanned.case, 0) + (picture.size if picture else 0)
    # A holding that came after a "no" would seem to be denied too.
    cases = sorted(sizes, key=lambda case: (case.startswith("no "), -sizes[case]))
    return "either " + ", or ".join(cases)


def scan_summary(scans: Scans) -> Summary:
    """From each reading of one bid, with its hands. A long line loses the last suits passed."""
    first, *rest = (scanned for scanned, _ in scans)
    zoomed = first.zoomed if all(other.zoomed == first.zoomed for other in rest) else ""
    passed = [each for each in first.passed if all(each in other.passed for other in rest)]
    last = _last_step(scans)

    def line(held: Sequence[str]) -> str:
        parts = [zoomed, f"has {', '.join(held)}" if held else "", last]
        return capitalised("; ".join(filter(None, parts)))

    whole, *shorter = (line(passed[:kept]) for kept in range(len(passed), -1, -1))
    return Summary((whole,), shorter=tuple(shorter))
