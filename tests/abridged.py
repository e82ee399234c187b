"""The bundled systems with the two big ones cut down, for tests that are not about their bidding.

Each save compiles a whole system, and an export or a tree visits every position. These have about
2,000 positions each, where the real ones have over 15,000.
"""

import atexit
import shutil
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from conventions.tables import compile_system
from explorer.notebooks.bundled import FOLDER, bundled_systems
from explorer.notebooks.delivery import load_bundled

# The notes that are kept, by the numbers in their files' names.
KEPT = {
    # The relay, the openings and the first responses.
    "strong-club": {*range(411), 420, 430, 435, 440, 450, 460, 470, 500, 510, 520},
    # The openings, Roudy, and all that follows 1NT and above.
    "wbridge5": {*range(100), 300, *range(500, 700)},
}


@cache
def _folder():
    folder = Path(mkdtemp(prefix="abridged-"))
    atexit.register(shutil.rmtree, folder)
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    for slug, kept in KEPT.items():
        for note in folder.glob(f"{slug}/notes/*.md"):
            if int(note.name.partition("-")[0]) not in kept:
                note.unlink()
    return folder


def load_abridged():
    load_bundled(_folder())


def abridged_systems():
    return bundled_systems(_folder())


@cache
def abridged(slug):
    """The system, compiled without a database."""
    (notes,) = [system.notes for system in abridged_systems() if system.slug == slug]
    system, mistakes = compile_system([(note.slug, note.body) for note in notes])
    assert not mistakes, "A note that is kept needs one that is not."
    return system
