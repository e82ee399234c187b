"""The forms that check a note or an example against the rest of its system, and the preview."""

from typing import Any

from django import forms
from django.db import models

from conventions.tables.effort import TooLarge
from explorer.admin.conflicts import CarefulForm
from explorer.admin.drafts import Draft, removal_problems
from explorer.markup import lay_out
from explorer.models import Note, Notebook, with_lf, within_limit
from explorer.notebooks.compiled import compiled
from explorer.notebooks.slugs import free_slug


class LinesField(forms.CharField):
    """Text with the line ends that are stored, so that it compares and merges with stored text."""

    def to_python(self, value: Any) -> str:
        return with_lf(super().to_python(value) or "")


class MarkdownField(LinesField):
    """Keeps leading blank lines and indents, so that line numbers match what was typed."""

    default_validators = [within_limit]

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"class": "markdown", "rows": 24})
        super().__init__(**{**options, "strip": False, "widget": widget})


class NoteForm(CarefulForm):
    draft: Draft | None = None  # What was checked, once the form is clean.

    class Meta:
        help_texts = {
            "body": "",  # The form has the syntax card instead.
            "slug": "The end of this note’s address: letters, digits and hyphens. "
            "It is filled in from the title.",
            "section": "The heading that it comes under in the list of notes, such as Openings.",
            "order": "Its place in that list: lower numbers come first, and so do their rows "
            "where two notes cover one auction. Leave it empty to go last.",
            "auction": "An auction, such as 1♣ P 1NT, at which to show this note. "
            "It is shown anyway beside the calls in its tables.",
        }

    def clean(self) -> None:
        super().clean()
        typed, old = self.cleaned_data, self.instance
        if not {"notebook", "slug", "order", "body"} <= typed.keys() or self.their_change:
            return
        new = Note(pk=old.pk, slug=typed["slug"], order=typed["order"], body=typed["body"])
        self.draft = Draft(typed["notebook"], new)
        try:
            self.draft.check()
        except forms.ValidationError as error:
            self.add_error("body", error)
        is_moving = old.pk and old.notebook != typed["notebook"]
        problems = removal_problems(old.notebook, {old.pk}) if is_moving else []
        if problems:
            self.add_error("body", forms.ValidationError(problems))


class ExampleForm(CarefulForm):
    def clean(self) -> None:
        super().clean()
        typed = self.cleaned_data
        if {"notebook", "commentary"} <= typed.keys():
            notebook = typed["notebook"]
            try:
                lay_out(typed["commentary"], notebook.slug, compiled(notebook).system)
            except TooLarge as error:
                self.add_error("commentary", str(error))


class PreviewForm(forms.Form):
    """The note form, part-way through being filled in."""

    note = forms.IntegerField(required=False)
    slug = forms.CharField(required=False)
    order = forms.IntegerField(required=False)
    body = MarkdownField(required=False)

    def __init__(self, data: Any, systems: models.QuerySet[Notebook]) -> None:
        super().__init__(data)
        self.fields["notebook"] = forms.ModelChoiceField(systems, required=False)

    def draft(self, kind: type[Draft] = Draft) -> Draft:
        typed = self.cleaned_data
        notebook = typed["notebook"] or Notebook(slug="new")
        # Under another note's name, it would be given that note's rows and mistakes.
        others = Note.objects.filter(notebook=notebook.pk).exclude(pk=typed["note"])
        slug = free_slug(typed["slug"] or "note", set(others.values_list("slug", flat=True)))
        new = Note(pk=typed["note"], slug=slug, order=typed["order"], body=typed["body"])
        return kind(notebook, new)
