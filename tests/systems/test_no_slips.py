"""The editor raises no alarm over the notes that a pair would copy."""

import pytest

from conventions.slips import TypedNote, slips_in
from explorer.notebooks.bundled import bundled_systems
from tests.systems import bundled


@pytest.mark.parametrize("system", bundled_systems(), ids=lambda system: system.slug)
def test_a_bundled_system_has_no_slips(system):
    slugs = {note.slug for note in system.notes}
    notes = [TypedNote(bundled(system.slug), note.slug, note.body) for note in system.notes]
    assert [f"{note.slug}: {slip}" for note in notes for slip in slips_in(note, slugs)] == []
