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
    def clean(self) -> None:
        super().clean()
        typed, old = self.cleaned_data, self.instance
        if not {"notebook", "slug", "order", "body"} <= typed.keys() or self.their_change:
            return
        new = Note(pk=old.pk, slug=typed["slug"], order=typed["order"], body=typed["body"])
        try:
            Draft(typed["notebook"], new).check()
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

    def draft(self) -> Draft:
        typed = self.cleaned_data
        new = Note(pk=typed["note"], slug=typed["slug"], order=typed["order"], body=typed["body"])
        return Draft(typed["notebook"] or Notebook(slug="new"), new)
