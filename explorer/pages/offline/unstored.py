"""A location in a bundled system that is not in the database, as before the first start."""

from dataclasses import dataclass, field
from hashlib import sha256

from explorer.location import Location
from explorer.models import Notebook
from explorer.notebooks.bundled import WholeSystem
from explorer.notebooks.compiled import Compiled, system_of


@dataclass(frozen=True)
class Unstored(Location):
    compiled: Compiled = field(kw_only=True)

    @staticmethod
    def of(whole: WholeSystem) -> "Unstored":
        """Its revision is a digest of its words, so that equal copies name the same one."""
        words = [(note.title, note.body) for note in whole.notes]
        words += [(example.auction, example.commentary) for example in whole.examples]
        revision = sha256(repr(words).encode()).hexdigest()[:32]
        notebook = Notebook(
            slug=whole.slug, name=whole.name, description=whole.description, revision=revision
        )
        notes = {note.slug: note for note in whole.notes}
        system, _ = system_of(whole.notes)
        return Unstored(notebook, compiled=Compiled(revision, system, notes, whole.examples))
