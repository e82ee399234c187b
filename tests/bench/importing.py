"""Importing BML, against `bridge-markup`'s bml2bss and against ten times the text."""

import os
import random
import statistics
import tempfile
from itertools import count
from pathlib import Path

from django.core.management import call_command

from conventions.formats.notes import read_notes
from explorer.management.base import collect_garbage_rarely
from explorer.notebooks.importing import import_system
from tests.bench.tools import report, timed

BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in "CDHSN"]
WORDS = ["natural", "forcing", "4+!h", "5!s", "10--12 HCP", "relay", "no stopper", "slam try"]
RUNS = 7


def made_up():
    """A seeded system of 130 notes and 1,200 rows, in BML that both programs read."""
    rng, blocks = random.Random(1), ["#+TITLE: Made up"]

    def words(count):
        return ", ".join(rng.choices(WORDS, k=count))

    for number in range(130):
        calls = sorted(rng.sample(range(14), 3))
        rows = ["-".join(BIDS[call] for call in calls) + "-"]
        for call in range(calls[-1] + 1, calls[-1] + 4):
            rows.append(f"{BIDS[call]} = {words(3)}")
            rows += [f"  {BIDS[call + step]} = {words(2)}" for step in (1, 2)]
        blocks += [f"** Sequence {number}", f"This is *{words(1)}*: {words(6)}.", "\n".join(rows)]
    return "\n\n".join(blocks).encode() + b"\n"


def bml2bss(data):
    """Milliseconds for each run, or the reason that there are none."""
    try:
        from bml import bss
    except ImportError:
        return "skipped: pip install bridge-markup"
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "system.bml")).write_bytes(data)
        try:
            return median(lambda: bss.bml2bss(str(path), os.devnull))
        except Exception:
            return "skipped: it cannot read this file"


def median(action):
    return statistics.median(timed(action) for _ in range(RUNS))


def run(options):
    collect_garbage_rarely()  # As the server and the command do.
    call_command("migrate", verbosity=0)
    data = Path(options.bml).read_bytes() if options.bml else made_up()
    slugs = (f"import-{number}" for number in count())

    def saving(data):
        return median(lambda: import_system(next(slugs), {"system.bml": data}))

    read, saved = median(lambda: read_notes({"system.bml": data})), saving(data)
    report(f"Importing {len(data) // 1000} kB of BML", f"read {read:.0f} ms, saved {saved:.0f} ms")
    theirs = bml2bss(data)
    if not isinstance(theirs, str):
        theirs = f"{theirs:.0f} ms: {theirs / read:.1f} and {theirs / saved:.1f} times"
    report("bml2bss, against reading and against reading and saving", theirs, "3 times")
    large = saving((data + b"\n\n") * 10)
    report("Ten times the text, saved", f"{large:.0f} ms, {large / saved:.1f} times", "about 10")
