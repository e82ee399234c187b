"""Fifty visitors click while two editors save, on each database."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory

from tests.bench.relay import prefixes
from tests.bench.tables import auctions
from tests.bench.tools import databases, megabytes, report, spread, timed
from tests.servers import Site

VISITORS, SECONDS, SAVE_EVERY = 50, 30, 3
# The relay, and the system with the largest tables. Every save changes a table.
EDITED = ["/s/strong-club/notes/zoom/", "/s/wbridge5/notes/sjs/"]


class Editor:
    def __init__(self, server, note):
        self.visitor, self.note, self.saves = server.visitor().sign_in(), note, 0
        self.form = self.visitor.form_of(note)
        self.visitor.submit(self.form, body="```bids\n7N = Notrump\n```")  # A row to reword.

    def work(self, until, adds_rows):
        times = []
        for due in count(time.monotonic() + 1, SAVE_EVERY):
            if max(due, time.monotonic()) >= until:
                return times
            time.sleep(max(due - time.monotonic(), 0))
            self.saves += 1
            more = "7S = Spades\n" * (adds_rows and self.saves % 2)
            body = f"```bids\n7N = Save{self.saves}x\n{more}```"
            times.append(timed(lambda body=body: self.visitor.submit(self.form, body=body)))
            if f"Save{self.saves}x" not in self.visitor.text(self.note):
                raise RuntimeError(f"Save {self.saves} of {self.note} was lost.")

    def check_history(self):
        history = self.form.replace("change", "history")
        pages = "".join(self.visitor.text(f"{history}?page={n}") for n in range(1, 5))
        if lost := [n for n in range(1, self.saves + 1) if f"Save{n}x" not in pages]:
            raise RuntimeError(f"The history of {self.note} lacks saves {lost}.")


def clicking(server, paths, seed, pause, until):
    """Any answer but 200 raises, and so ends the benchmark."""
    visitor, rng, times = server.visitor(), random.Random(seed), []
    while time.sleep(rng.uniform(0, 2 * pause)) or time.monotonic() < until:
        times.append(timed(visitor.get, rng.choice(paths)))
    return times


def one_round(server, editors, paths, seed, pause, adds_rows=False):
    until = time.monotonic() + SECONDS
    with ThreadPoolExecutor(VISITORS + len(editors)) as pool:
        saving = [pool.submit(editor.work, until, adds_rows) for editor in editors]
        clicks = [
            pool.submit(clicking, server, paths, seed + n, pause, until) for n in range(VISITORS)
        ]
    return [[took for job in jobs for took in job.result()] for jobs in (clicks, saving)]


def clicked_paths():
    paths = [f"/s/strong-club/auction/{slug}/" for slug in prefixes(5000)]
    return paths + [f"/s/wbridge5/auction/{slug}/" for slug in auctions("wbridge5", 2500)]


@contextmanager
def warm_server(url, paths):
    """A new site on that database, with its admin."""
    with TemporaryDirectory() as data, Site(data, DATABASE_URL=url).serving() as server:
        admin = server.first_admin()
        for path in paths[::75]:  # The first clicks after a start build tables, and take a second.
            admin.get(path)
        yield server, admin


def on_database(name, url, paths):
    with warm_server(url, paths) as (server, _):
        editors, memory = [Editor(server, note) for note in EDITED], []
        # The later rounds overload the server, fill its caches, and show whether memory settles.
        paced = [("saves that reword a row", 1, False), ("saves that add or drop one", 1, True)]
        for pace, pause, adds_rows in [*paced, *[("no pause", 0, False)] * 3]:
            clicks, saves = one_round(server, editors, paths, 100 * len(memory), pause, adds_rows)
            memory.append(f"{megabytes(server):.0f}")
            report(f"{name}, {pace}: {len(clicks):,} clicks", spread(clicks), "p99 500 ms" * pause)
            report(f"  {len(saves)} saves, with opening the form", f"worst {max(saves):.0f} ms")
        for editor in editors:
            editor.check_history()
        report(f"{name}: memory after each round", f"{', '.join(memory)} MB", "flat")


def run(options):
    paths = clicked_paths()
    for name, url in databases(options):
        on_database(name, url, paths)
