"""Importing BML and BBOalert, against `bridge-markup`'s bml2bss and ten times the text."""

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
RECORDS = 73_000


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


def made_up_records(records):
    """A seeded BBOalert file like the export of a relay system: deep, and with `(--|Db)` at every
    turn of two records in three.
    """
    rng, lines, positions = random.Random(1), ["BBOalert"], [()]
    while len(lines) <= records:
        before = positions.pop(rng.randrange(len(positions)))
        turn = rng.choice(["--", "(--|Db)", "(--|Db)"])
        context = "".join(BIDS[call] + turn for call in before)
        lowest = before[-1] + 1 if before else 0
        for call in range(lowest, min(lowest + 4, len(BIDS))):
            lines.append(f"{context},{BIDS[call]},{'; '.join(rng.choices(WORDS, k=3))}")
            positions.append((*before, call))
    return "\n".join(lines[: records + 1]).encode()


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

    few, many = (
        timed(import_system, next(slugs), {"system.txt": made_up_records(records)}) / 1000
        for records in (RECORDS // 10, RECORDS)
    )
    report(f"Importing {RECORDS:,} BBOalert records, saved", f"{many:.1f} s", "20 s")
    report("Against a tenth of them", f"{few:.1f} s, {many / few:.1f} times", "about 10")
