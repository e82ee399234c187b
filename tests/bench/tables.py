"""Systems written as bid tables: a click, a preview, an edit, and a refusal."""

import random
import statistics
import time
from itertools import combinations, islice

from django.contrib.auth.models import User
from django.test import Client

from conventions.auction import Auction
from conventions.call import BIDS
from conventions.tables import compile_system
from explorer.models import Note
from tests.bench.relay import clicks
from tests.bench.tools import report, serving, timed
from tests.hands import random_pair
from tests.systems import bundled


def auctions(slug, count):
    """Random prefixes of the auctions that seeded deals get, as often as they come up."""
    rng, system, found = random.Random(1), bundled(slug), []
    while len(found) < count:
        hands, auction, path = random_pair(rng), Auction(), []
        while call := not auction.finished and system.bid(auction, hands[auction.player // 2]):
            path.append(auction := auction.then(call))
        if path and auction.last_bid:
            found.append(rng.choice(path).slug)
    return found


def large_system(rows, per_note=100):
    """Notes of one table each. Conditions vary from row to row."""
    rng, notes = random.Random(1), []
    for number, prefix in enumerate(islice(combinations(BIDS[:20], 3), rows // per_note)):
        lines = ["-".join(call.slug for call in prefix) + "-"]
        for row in range(per_note):
            low, suit = rng.randrange(20), rng.choice("SHDC")
            call, indent = (
                (BIDS[20 + row // 20], "") if row % 10 == 0 else (BIDS[25 + row % 10], "  ")
            )
            condition = f"hcp {low}-{low + rng.randrange(6)}, {suit} {rng.randrange(7)}+"
            lines.append(f"{indent}{call.slug} = Meaning {number}.{row} {{{condition}}}")
        notes.append((f"note-{number}", "```bids\n" + "\n".join(lines) + "\n```"))
    return notes


def after_an_edit(rows):
    notes = large_system(rows)
    if mistakes := compile_system(notes)[1]:
        raise RuntimeError(mistakes[0])
    notes[0] = (notes[0][0], notes[0][1].replace("Meaning", "Edited"))
    return timed(compile_system, notes) / 1000


def previews(slug, count=15):
    """The processor's time for each preview of the system's longest note, as a row is typed."""
    note = max(Note.objects.filter(notebook__slug=slug), key=lambda note: len(note.body))
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_superuser("typist"))
    form = {"notebook": note.notebook_id, "note": note.pk, "slug": note.slug, "order": note.order}
    times = []
    for letters in range(count + 1):
        body = note.body.replace(" = ", f" = {'a' * (letters + 1)} ", 1)
        start = time.process_time()
        page = client.post("/admin/explorer/note/preview/", {**form, "body": body}).text
        times.append(1000 * (time.process_time() - start))
        if "bid-table" not in page or 'class="mistake"' in page:
            raise RuntimeError(page)
    first, *later = times
    figure = f"median {statistics.median(later):.0f} ms of CPU; first {first:.0f} ms"
    report(f"Previewing “{note.slug}” in {slug}", figure, "200 ms")


def run(options):
    with serving() as server:
        for slug in ("wbridge5", "gerber"):
            paths = [f"/s/{slug}/auction/{calls}/" for calls in auctions(slug, 1000)]
            clicks(server.visitor(), paths, f"One click in {slug}")
    previews("wbridge5")
    small, large = after_an_edit(7000), after_an_edit(70_000)
    report("7,000 rows, ready again after an edit", f"{small:.2f} s", "1 s")
    report("70,000 rows", f"{large:.2f} s, {large / small:.1f} times", "about 10 times")
    huge = "\n".join(f"{'  ' * depth}{depth + 1}CDHSN = x" for depth in range(7))
    notes = [("huge", "```bids\n" + "\n\n".join([huge] * 10) + "\n```")]
    took = timed(compile_system, notes)
    report(
        "Refusing tables past 500,000 sequences",
        f"{took:.0f} ms: line {compile_system(notes)[1][0].line}",
    )
