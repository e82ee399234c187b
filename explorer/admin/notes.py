"""Notes and examples, checked against the system as they are saved."""

from typing import Any

from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from conventions.deals.checking import Verdict, replay
from conventions.slips import Slip
from conventions.tables.effort import TooLarge
from explorer import access
from explorer.admin.drafts import MISTAKES_SHOWN, QuickDraft, removal_problems
from explorer.admin.forms import ExampleForm, MarkdownField, NoteForm, PreviewForm
from explorer.admin.returning import ReturningAdmin
from explorer.admin.scope import SystemFilter
from explorer.admin.syntax_card import CARD, STARTERS
from explorer.admin.versions import VersionedAdmin
from explorer.models import Example, Note, Notebook
from explorer.notebooks.compiled import compiled
from explorer.notebooks.slugs import slug_of

_WARNINGS_ON_SAVING = 5


def _linked(slip: Slip, note: Note) -> str:
    """The slip as a message that leads back to its line."""
    form = reverse("admin:explorer_note_change", args=[note.pk], fragment=f"line-{slip.line}")
    return format_html('<a href="{}">Line {} of “{}”</a>: {}', form, slip.line, note, slip.cause)


class ArticleAdmin(ReturningAdmin, VersionedAdmin):
    formfield_overrides = {models.TextField: {"form_class": MarkdownField}}
    prepopulated_fields = {"slug": ["title"]}
    ordering = ["notebook", "order", "pk"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "notebook":  # Plain, without the admin's pop-up links.
            return db_field.formfield(queryset=access.editable(request.user))
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        initial: dict[str, Any] = super().get_changeform_initial_data(request)
        if len(systems := access.editable(request.user)[:2]) == 1:
            initial.setdefault("notebook", str(systems[0].pk))
        initial.setdefault("slug", slug_of(initial.get("title", "")))
        return initial


@admin.register(Note)
class NoteAdmin(ArticleAdmin):
    form = NoteForm
    list_display = ["title", "notebook", "section", "auction", "order"]
    list_filter = [("notebook", SystemFilter), "section"]
    search_fields = ["title", "slug", "body", "auction"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """Once the system is chosen, its box goes below the text, which a phone then shows."""
        if obj is None and "notebook" not in self.get_changeform_initial_data(request):
            top, below = ["notebook", "title"], []
        else:
            top, below = ["title"], ["notebook"]
        return [
            (None, {"fields": top}),
            (None, {"fields": ["body"], "classes": ["editor"]}),
            ("Where it appears", {"fields": [*below, "section", "order", "auction", "slug"]}),
        ]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.preview))
        return [path("preview/", view, name="explorer_note_preview"), *super().get_urls()]

    def preview(self, request: HttpRequest) -> HttpResponse:
        """The note as it would look if the form were saved now."""
        form = PreviewForm(request.POST, systems=access.editable(request.user))
        if not form.is_valid():
            return render(request, "admin/preview.html", {"problems": form.errors.get("body")})
        draft = form.draft(QuickDraft)
        try:
            context = {
                "problems": draft.problems(),
                "body": draft.html(),
                "warnings": (warnings := draft.warnings())[:MISTAKES_SHOWN],
                "more_warnings": len(warnings[MISTAKES_SHOWN:]),
                "advice": draft.advice(),
                "relay_reports": draft.relay_reports(),
            }
        except TooLarge as error:
            context = {"problems": [str(error)]}
        return render(request, "admin/preview.html", context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        context |= {"starters": STARTERS, "card": CARD}
        return super().render_change_form(request, context, *args, **options)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # A form is a reference cycle, so it would keep this revision long after it is replaced.
        draft, form.draft = form.draft, None
        # First, since this may ask the stored revision, which a click frees once it is replaced.
        advice = draft.advice()
        # Saved either way: a warning may be wrong, and a refusal would put the text at risk.
        super().save_model(request, obj, form, change)
        warnings = draft.warnings()
        for warning in warnings[:_WARNINGS_ON_SAVING]:
            messages.warning(request, _linked(warning, obj))
        if more := len(warnings[_WARNINGS_ON_SAVING:]):
            messages.warning(request, f"And {more:,} more in “{obj}”.")
        if advice:
            messages.info(request, _linked(advice, obj))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Adds the harm to other notes as the last list, which makes Django refuse to delete."""
        listed, counts, permissions, _ = super().get_deleted_objects(objs, request)
        leaving = {note.pk for note in objs}
        systems = Notebook.objects.filter(pk__in={note.notebook_id for note in objs})
        problems = [problem for system in systems for problem in removal_problems(system, leaving)]
        return listed, counts, permissions, problems


@admin.register(Example)
class ExampleAdmin(ArticleAdmin):
    form = ExampleForm
    fieldsets = [
        (None, {"fields": ["notebook", "title", "slug"]}),
        ("The deal", {"fields": ["west", "east", "auction", "vul", "commentary"]}),
        ("Where it appears", {"fields": ["order"]}),
    ]
    list_display = ["title", "notebook", "auction", "order"]
    list_filter = [("notebook", SystemFilter)]
    search_fields = ["title", "slug", "commentary", "auction", "west", "east"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # Saved either way: an example may be there to show a mistake or a judgement call.
        super().save_model(request, obj, form, change)
        system = compiled(obj.notebook).system
        replayed = replay(system, obj.bidding, obj.hands)
        if replayed.verdict is Verdict.WITHIN:
            messages.success(request, str(replayed))
        else:
            messages.warning(request, str(replayed))
