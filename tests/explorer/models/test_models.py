import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError

from explorer.models import Example, Note, Notebook
from tests.factories import ExampleFactory, NotebookFactory, NoteFactory

pytestmark = pytest.mark.django_db


def revision(notebook):
    return Notebook.objects.get(pk=notebook.pk).revision


def test_the_migrations_are_up_to_date():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_new_system_is_private():
    assert not Notebook.objects.create(slug="ours", name="Ours").public


CHANGES = {
    "save": lambda page, pages: page.save(),
    "delete": lambda page, pages: page.delete(),
    "queryset delete": lambda page, pages: pages.all().delete(),
    "queryset update": lambda page, pages: pages.update(title="New"),
    "bulk update": lambda page, pages: pages.bulk_update([page], ["title"]),
    "bulk create": lambda page, pages: pages.bulk_create(
        [type(page)(notebook=page.notebook, slug="new", order=1)]
    ),
}


@pytest.mark.parametrize("factory", [NoteFactory, ExampleFactory])
@pytest.mark.parametrize("change", CHANGES)
def test_any_change_renews_the_revision_of_that_system_alone(factory, change):
    page, other = factory(), NotebookFactory()
    before = revision(page.notebook)
    CHANGES[change](page, type(page).objects)
    assert revision(page.notebook) != before
    assert revision(other) == other.revision


def move_by_saving(note, notebook):
    note.notebook = notebook
    note.save()


@pytest.mark.parametrize(
    "move",
    [
        move_by_saving,
        lambda note, notebook: note.notebook.notes.update(notebook=notebook),
        lambda note, notebook: notebook.notes.add(note),
    ],
)
def test_moving_a_note_renews_both_systems(move):
    note, target = NoteFactory(), NotebookFactory()
    source = note.notebook
    before = {revision(source), revision(target)}
    move(note, target)
    assert before.isdisjoint({revision(source), revision(target)})


def test_a_failed_save_leaves_the_revision_alone():
    note = NoteFactory()
    before = revision(note.notebook)
    with pytest.raises(IntegrityError):
        NoteFactory(notebook=note.notebook, slug=note.slug)
    assert revision(note.notebook) == before


def test_saving_a_stale_system_does_not_bring_back_its_old_revision():
    note = NoteFactory()
    stale = Notebook.objects.get()
    old = stale.revision
    note.save()
    stale.save()
    assert revision(stale) != old


def test_a_note_without_a_place_goes_last():
    first = NoteFactory(order=500)
    second = NoteFactory(notebook=first.notebook)
    assert list(first.notebook.notes.all()) == [first, second]


def test_what_is_typed_is_stored_in_one_spelling():
    NoteFactory(auction="1♣ P 1NT", body="one\r\ntwo")
    ExampleFactory(east="♠6 ♥KQ1032 ♦1063 ♣KQ94", auction="1c-1nt", commentary="a\r\nb")
    note, example = Note.objects.get(), Example.objects.get()
    assert (note.auction, note.body) == ("1C-1N", "one\ntwo")
    assert (example.east, example.auction) == ("6.KQT32.T63.KQ94", "1C-1N")
    assert example.commentary == "a\nb"


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("west", "AKQ2.A4.KJ52.A3", "12 cards"),
        ("east", "A.KQT32.T63.KQ94", "both hands hold the ♠A"),
        ("auction", "1S-1D", "1♦ is lower than 1♠"),
    ],
)
def test_a_bad_example_is_refused_at_the_field_with_the_cause(field, typed, cause):
    with pytest.raises(ValidationError) as refusal:
        ExampleFactory(**{field: typed})
    assert cause in refusal.value.message_dict[field][0]
