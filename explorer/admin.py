"""Where notes and examples are edited, and checked against the system as they are saved."""

from typing import Any

import reversion
from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from conventions.replay import first_departure
from explorer import access
from explorer.compiled import compiled
from explorer.drafts import MISTAKES_SHOWN, Draft, mistakes_in
from explorer.models import Example, Note, Notebook, with_lf, within_limit

reversion.register(Notebook, exclude=["revision"])
reversion.register(Note)
reversion.register(Example)

admin.site.site_header = admin.site.site_title = "Auction Explorer"
admin.site.index_title = "Edit systems, notes and examples"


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
        problems = Draft(typed["notebook"], old.pk, new).problems()
        if old.pk and old.notebook != typed["notebook"]:
            problems += Draft(old.notebook, old.pk, None).problems()
        if problems:
            self.add_error("body", forms.ValidationError(problems))


class PreviewForm(forms.Form):
    """The note form, part-way through being filled in."""

    note = forms.IntegerField(required=False)
    slug = forms.CharField(required=False)
    order = forms.IntegerField(required=False)
    body = MarkdownField(required=False)

    def __init__(self, data: Any, systems: models.QuerySet[Notebook]) -> None:
        super().__init__(data)
        self.fields["notebook"] = forms.ModelChoiceField(systems, required=False)

    def draft(self) -> Draft:
        typed = self.cleaned_data
        new = Note(pk=typed["note"], slug=typed["slug"], order=typed["order"], body=typed["body"])
        return Draft(typed["notebook"] or Notebook(slug="new"), new.pk, new)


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

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.preview))
        return [path("preview/", view, name="explorer_note_preview"), *super().get_urls()]

    def preview(self, request: HttpRequest) -> HttpResponse:
        """The note as it would look if the form were saved now."""
        if not (self.has_add_permission(request) or self.has_change_permission(request)):
            raise PermissionDenied
        form = PreviewForm(request.POST, systems=access.readable(request.user))
        if not form.is_valid():
            return render(request, "admin/preview.html", {"problems": form.errors.get("body")})
        draft = form.draft()
        context = {"problems": draft.problems(), "body": draft.html()}
        return render(request, "admin/preview.html", context)

    def delete_model(self, request: HttpRequest, note: Note) -> None:
        self.delete_queryset(request, Note.objects.filter(pk=note.pk))

    def delete_queryset(self, request: HttpRequest, notes: models.QuerySet[Note]) -> None:
        """Other notes may have used what these defined."""
        notebooks = {note.notebook for note in notes}
        notes.delete()
        for notebook in notebooks:
            for mistake in mistakes_in(notebook.notes.all())[:MISTAKES_SHOWN]:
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
