"""Search over 1,000 generated notes, and over 300 systems, through the server."""

import random
from itertools import combinations, islice
from urllib.parse import urlencode

from conventions.call import BIDS
from explorer.models import Note, Notebook
from explorer.notebooks.bundled import bundled_systems
from tests.bench.tools import report, serving, spread, timed

NOTES, ROWS, SYSTEMS = 1000, 10, 300


def notes(notebook, words, rng):
    """Each has 100 words of the bundled notes' prose, and a table of its own."""
    for order, calls in zip(range(NOTES), combinations(BIDS[:20], 3), strict=False):
        rows = [f"{bid.slug} = {' '.join(rng.sample(words, 6))}" for bid in BIDS[20 : 20 + ROWS]]
        table = "\n".join(["-".join(call.slug for call in calls) + "-", *rows])
        body = f"{' '.join(rng.sample(words, 100))}\n\n```bids\n{table}\n```"
        title = " ".join(rng.sample(words, 3))
        yield Note(notebook=notebook, slug=f"n{order}", order=order, title=title, body=body)


def many_systems(visitor, words, rng):
    notebooks = Notebook.objects.bulk_create(
        Notebook(slug=f"many-{n}", name=f"Many {n}", public=True) for n in range(SYSTEMS)
    )
    Note.objects.bulk_create(n for each in notebooks for n in islice(notes(each, words, rng), 30))
    for name, url in [
        ("The home page", "/"),
        ("A search of all", "/search/?q=relay"),
        ("A search that points elsewhere", "/s/many-0/search/?q=lebensohl"),
    ]:
        first, *later = (timed(visitor.get, url) for _ in range(21))
        report(f"{name}, with {SYSTEMS} systems", f"first {first:.0f} ms, {spread(later)}")
    Notebook.objects.filter(slug__startswith="many-").delete()


def run(options):
    rng = random.Random(1)
    prose = " ".join(note.body.split("```")[0] for s in bundled_systems() for note in s.notes)
    words = [word for word in prose.split() if word.isalnum() or word[-1] in "♣♦♥♠"]
    phrases = [" ".join(rng.sample(words, 2)) for _ in range(30)] + ["1c", "1!c 2d", "1♣-1♥"]
    typed = [phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)]
    with serving() as server:
        notebook = Notebook.objects.create(slug="searched", name="Searched", public=True)
        Note.objects.bulk_create(notes(notebook, words, rng))
        visitor = server.visitor()

        def search(query):
            return timed(visitor.get, f"/s/searched/search/?{urlencode({'q': query, 'stay': 1})}")

        visitor.get("/s/searched/auction/")
        report("The first search, which builds the index", f"{search('relay'):.0f} ms")
        measure = f"Each keystroke, over {NOTES:,} notes and {NOTES * ROWS:,} rows"
        report(measure, spread([search(query) for query in typed]), "50 ms")
        notebook.delete()
        many_systems(visitor, words, rng)
