"""The heaviest things that visitors and editors may ask for, and what they cost everyone else."""

import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import combinations, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from bridgesite.data import SQLITE_FILE
from conventions.call import BIDS
from conventions.tables.effort import TooLarge
from explorer.models import MAX_TEXT
from explorer.notebooks.compiled import system_of_texts
from explorer.notebooks.limits import check_layout, check_parsing
from tests.bench.load import clicking
from tests.bench.relay import prefixes
from tests.bench.review import played
from tests.bench.tools import megabytes, report, spread, timed
from tests.hands import random_pair
from tests.servers import Site

HEAVY_VISITORS, SECONDS, COPIES = 16, 30, 300
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
WHOLE = [
    f"/s/{system}/{page}"
    for system in ("strong-club", "wbridge5")
    for page in ("export/bboalert/", "export/bml/", "print/", "tree/?open=all")
]


def heavy_visitor(server, boards, seed, until):
    """Half of its requests are new to the server, so that nothing kept can answer them."""
    visitor, rng, done = server.visitor(), random.Random(seed), 0
    visitor.connection.timeout = 300
    while time.monotonic() < until:
        kind = rng.choice(["whole", "whole", "tree", "review"])
        if kind == "whole":
            visitor.get(rng.choice(WHOLE))
        elif kind == "tree":
            visitor.get(f"/s/wbridge5/tree/?open=all&west={random_pair(rng)[0]}")
        elif (status := visitor.send("/s/wbridge5/review/", boards, FORM).status) != 200:
            raise RuntimeError(f"A review answered {status}")
        done += 1
    return done


def clicks_beside_heavy_pages(server):
    paths = [f"/s/strong-club/auction/{slug}/" for slug in prefixes(1000)]
    boards = urlencode({"text": played("wbridge5", 1000), "seats": "EW"})
    until = time.monotonic() + SECONDS
    with ThreadPoolExecutor(HEAVY_VISITORS + 2) as pool:
        heavy = [
            pool.submit(heavy_visitor, server, boards, n, until) for n in range(HEAVY_VISITORS)
        ]
        clicks = pool.submit(clicking, server, paths, 1, 0.05, until)
        health = pool.submit(clicking, server, ["/health/"], 1, 0.05, until)
    served = sum(job.result() for job in heavy)
    report(f"A click, beside {served} heavy requests", spread(clicks.result()), "p99 1 s")
    report("/health/, meanwhile", spread(health.result()), "p99 1 s")


def bids(lines):
    return "```bids\n" + "\n".join(lines) + "\n```"


def condition(number):
    return f"{{(hcp {number % 13}-{13 + number % 23} or S {number % 7}-{7 + number % 89}), H 1+}}"


def many_tables(size):
    lines = []
    for number, prefix in enumerate(islice(combinations(BIDS[:24], 4), size)):
        lines += ["", "-".join(call.slug for call in prefix) + "-"]
        lines += [f"{BIDS[24 + n].slug} = Natural {condition(10 * number + n)}" for n in range(10)]
    return bids(lines)


def variables(size):
    starts = islice(combinations(BIDS[:10], 3), size)
    prefixes = ("-".join(call.slug for call in start) for start in starts)
    return bids(f"\n{prefix}-3CDHSN-4CDHSN-5CDHSN-6CDHSN = Natural" for prefix in prefixes)


def pastes(size):
    rows = [f"{call.slug} = Word" for call in BIDS]
    return bids(["#CUT a", *rows * 10, "#ENDCUT", "#PASTE a " + "Word=Word " * size])


# Each makes a note that grows with `size`.
NOTES = {
    "prose with auctions": lambda size: "After 1♣-1NT-2♣ *relay* with [4+ ♠](../a/).\n\n" * size,
    "one address, many links": lambda size: f"[a]: /{'x' * 40_000}\n\n" + "[a] " * size,
    "sparse Markdown tables": lambda size: (
        ("|a" * 50 + "\n" + "|-" * 50 + "\n|a" * 50 + "\n\n") * size
    ),
    "open brackets": lambda size: "[" * 10 * size,
    "tables with conditions": many_tables,
    "variables": variables,
    "pastes with replacements": pastes,
    "rows at one position": lambda size: bids(
        f"{BIDS[n % 35].slug} = Meaning {n} {condition(n)}" for n in range(size)
    ),
}


def is_allowed(text):
    try:
        check_parsing(notes := (("heavy", text),))
        check_layout(notes, "ours", system_of_texts(notes, limited=True)[0])
    except TooLarge:
        return False
    return len(text) <= MAX_TEXT


def largest_allowed(make):
    """The longest text of this kind that may be saved, to within a tenth, and a longer one."""
    low, high = 1, 4
    while is_allowed(make(high)):
        low, high = high, 4 * high
    while high > 1.1 * low + 1:
        middle = (low + high) // 2
        low, high = (middle, high) if is_allowed(make(middle)) else (low, middle)
    return make(low), make(high)


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        return megabytes(server)
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024


def is_refused(editor, form, body):
    try:
        editor.submit(form, body=body)
    except RuntimeError as error:
        return str(error).endswith("200")
    return False


def sign_ins_during(server, saving):
    times = []
    while not saving.done():
        times.append(timed(server.visitor().sign_in))
    saving.result()
    return times


def heaviest_notes(site):
    with site.serving() as server:
        editor = server.visitor().sign_in()
        editor.submit("/new/", name="Ours")
        editor.submit(
            "/admin/explorer/note/add/", title="Heavy", notebook=system_id(editor, "Ours")
        )
        form = editor.form_of("/s/ours/notes/heavy/")
    sign_ins = []
    for kind, make in NOTES.items():
        allowed, too_large = largest_allowed(make)
        with site.serving() as server, ThreadPoolExecutor(1) as pool:
            editor = server.visitor().sign_in()
            if not is_refused(editor, form, too_large):
                raise RuntimeError(f"Too many {kind} were not refused.")
            sign_ins += sign_ins_during(server, pool.submit(editor.submit, form, body=allowed))
        with site.serving() as server:  # Afresh, so that the first page compiles the note too.
            reader = server.visitor().sign_in()
            reader.get("/s/gerber/auction/1N/")
            pages = ("notes/heavy/", "auction/", "auction/7N/", "search/?q=natural", "changes/")
            slowest, page = max((timed(reader.get, f"/s/ours/{page}"), page) for page in pages)
            figure = f"{slowest / 1000:.1f} s, {peak_megabytes(server):.0f} MB: {page}"
            report(f"The largest note of {kind}", figure, "2 s, 300 MB")
    report("The slowest sign-in during those saves", f"{max(sign_ins) / 1000:.1f} s", "2 s")


def system_id(editor, name):
    options = editor.text("/admin/explorer/note/add/")
    return options.partition(f">{name}</option>")[0].rpartition('value="')[2].partition('"')[0]


def many_copies(server, data):
    """Each copy is changed, so that no two compile to the same system."""
    owner = server.visitor().sign_in()
    for number in range(COPIES):
        owner.submit("/s/wbridge5/copy/", name=f"Copy {number}")
    # Not by the form, since each save would compile its copy a second time.
    with closing(sqlite3.connect(Path(data, SQLITE_FILE))) as database, database:
        database.execute(
            "UPDATE explorer_note SET body = replace(?, '%', id) WHERE slug = 'sjs'",
            [bids(["#DEFINE ours% {hcp 20+}", "7N = Ours"])],
        )
    for number in range(COPIES):
        owner.get(f"/s/copy-{number}/auction/1N/")
        owner.get(f"/s/copy-{number}/notes/lebensohl/")
        if number % 10 == 0:
            owner.get(f"/s/copy-{number}/search/?q=stayman")
    measure = f"Memory after visiting {COPIES} copies of wbridge5"
    report(measure, f"{megabytes(server):.0f} MB", "400 MB")


def run(options):
    with TemporaryDirectory() as data:
        site = Site(data)
        with site.serving() as server:
            server.first_admin()
            clicks_beside_heavy_pages(server)
        heaviest_notes(site)
        with site.serving() as server:
            many_copies(server, data)
