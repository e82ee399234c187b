"""The audit of many rows, at one position and at many."""

import random
import time
from itertools import combinations

from conventions.audit import audit_notes
from conventions.call import BIDS
from tests.bench.tools import report

SIZES = (100, 1_000, 10_000)


def _row(rng, number):
    """One condition in three turns on honours, so the audit must deal hands to settle it."""
    low, suit = rng.randrange(25), rng.choice("SHDC")
    terms = [f"hcp {low}-{low + rng.randrange(3)}", f"{suit} {rng.randrange(8)}"]
    if number % 3 == 0:
        terms.append(rng.choice([f"stopper {suit}", f"top {suit} 2+", "aces 2", "controls 4+"]))
    return f"{rng.choice(BIDS[25:]).slug} = Meaning {number} {{{', '.join(terms)}}}"


def notes_of(rows, per_position):
    rng, prefixes, notes = random.Random(1), combinations(BIDS[:25], 3), {}
    for start in range(0, rows, per_position):
        lines = ["-".join(call.slug for call in next(prefixes)) + "-"]
        lines += [_row(rng, start + number) for number in range(per_position)]
        notes[f"note-{start}"] = "```bids\n" + "\n".join(lines) + "\n```"
    return notes


def _seconds(notes):
    start = time.process_time()
    audit_notes(notes)
    return time.process_time() - start


def run(options):
    audit_notes(notes_of(50, 10))  # The tables that every audit shares are built once.
    for layout, most in (("at one position", max(SIZES)), ("ten to a position", 10)):
        before = None
        for rows in SIZES:
            took = _seconds(notes_of(rows, min(rows, most)))
            growth = f", {took / before:.1f} times" if before else ""
            aim = "about 10 times" if before else ""
            report(f"The audit of {rows:,} rows {layout}", f"{took:.2f} s{growth}", aim)
            before = took
