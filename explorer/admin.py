"""Where notes and examples are edited, and checked against the system as they are saved."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from conventions.replay import first_departure
from conventions.tables import Mistake, compile_system
from explorer.compiled import compiled
from explorer.models import Example, Note, Notebook, with_lf, within_limit

admin.site.site_header = admin.site.site_title = "Auction Explorer"
admin.site.index_title = "Edit systems, notes and examples"

MISTAKES_SHOWN = 20


def _mistakes(notes: Iterable[Note]) -> list[Mistake]:
    return compile_system((note.slug, note.body) for note in notes)[1]


def _mistakes_brought(notebook: Notebook, old: Note, new: Note | None) -> list[Mistake]:
    """With `new` in place of `old`: its own mistakes, and those that other notes did not have."""
    stored = list(notebook.notes.all())
    notes = [note for note in stored if note.pk != old.pk] + ([new] if new else [])
    last = float("inf")
    notes.sort(key=lambda note: (last if note.order is None else note.order, note.pk or last))
    found = _mistakes(notes)
    known = {(m.note, m.line) for m in _mistakes(stored)} if found else set()
    return [m for m in found if (new and m.note == new.slug) or (m.note, m.line) not in known]


class MarkdownField(forms.CharField):
    """Keeps leading blank lines and indents, so that line numbers match what was typed."""

    default_validators = [within_limit]

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"class": "markdown", "rows": 24})
        super().__init__(**{**options, "strip": False, "widget": widget})

    def to_python(self, value: Any) -> str:
        return with_lf(super().to_python(value) or "")


class NoteForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        typed, old = self.cleaned_data, self.instance
        if not {"notebook", "slug", "order", "body"} <= typed.keys():
            return
        new = Note(pk=old.pk, slug=typed["slug"], order=typed["order"], body=typed["body"])
        problems = [
            f"Line {mistake.line}: {mistake.cause}"
            if mistake.note == new.slug
            else f"This would break another note. {mistake}"
            for mistake in _mistakes_brought(typed["notebook"], old, new)
        ]
        if old.pk and old.notebook != typed["notebook"]:
            problems += [
                f"Moving this would break a note in {old.notebook}. {mistake}"
                for mistake in _mistakes_brought(old.notebook, old, None)
            ]
        if len(problems) > MISTAKES_SHOWN:
            problems[MISTAKES_SHOWN:] = [f"And {len(problems) - MISTAKES_SHOWN:,} more."]
        if problems:
            self.add_error("body", forms.ValidationError(problems))


class SiteAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def view_on_site(self, row: Notebook | Note | Example) -> str:
        return row.get_absolute_url()


@admin.register(Notebook)
class NotebookAdmin(SiteAdmin):
    fields = ["name", "slug", "description", "public"]
    prepopulated_fields = {"slug": ["name"]}
    list_display = ["name", "slug", "public", "contents"]
    list_filter = ["public"]
    search_fields = ["name", "slug", "description"]

    def contents(self, notebook: Notebook) -> str:
        return format_html(
            '<a href="{0}?{2}">Notes</a> · <a href="{1}?{2}">Examples</a>',
            reverse("admin:explorer_note_changelist"),
            reverse("admin:explorer_example_changelist"),
            f"notebook__id__exact={notebook.pk}",
        )


class PageAdmin(SiteAdmin):
    formfield_overrides = {models.TextField: {"form_class": MarkdownField}}
    prepopulated_fields = {"slug": ["title"]}
    ordering = ["notebook", "order", "pk"]
    save_on_top = True


@admin.register(Note)
class NoteAdmin(PageAdmin):
    form = NoteForm
    fieldsets = [
        (None, {"fields": ["notebook", "title", "slug", "body"]}),
        ("Where it appears", {"fields": ["section", "order", "auction"]}),
    ]
    list_display = ["title", "notebook", "section", "auction", "order"]
    list_filter = ["notebook", "section"]
    search_fields = ["title", "slug", "body", "auction"]

    def delete_model(self, request: HttpRequest, note: Note) -> None:
        self.delete_queryset(request, Note.objects.filter(pk=note.pk))

    def delete_queryset(self, request: HttpRequest, notes: models.QuerySet[Note]) -> None:
        """Other notes may have used what these defined."""
        notebooks = {note.notebook for note in notes}
        notes.delete()
        for notebook in notebooks:
            for mistake in _mistakes(notebook.notes.all())[:MISTAKES_SHOWN]:
                messages.warning(request, f"{notebook} now needs mending. {mistake}")


@admin.register(Example)
class ExampleAdmin(PageAdmin):
    fieldsets = [
        (None, {"fields": ["notebook", "title", "slug"]}),
        ("The deal", {"fields": ["west", "east", "auction", "vul", "commentary"]}),
        ("Where it appears", {"fields": ["order"]}),
    ]
    list_display = ["title", "notebook", "auction", "order"]
    list_filter = ["notebook"]
    search_fields = ["title", "slug", "commentary", "auction", "west", "east"]

    def save_model(self, request: HttpRequest, example: Example, form: Any, change: bool) -> None:
        # Saved either way: an example may be there to show a mistake or a judgement call.
        super().save_model(request, example, form, change)
        system = compiled(example.notebook).system
        if departure := first_departure(system, example.bidding, example.hands):
            messages.warning(request, str(departure))
        else:
            messages.success(request, "The auction stays within the system.")
