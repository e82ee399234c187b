"""The page on which an editor adds a call at one position, or changes a meaning."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from conventions.call import CALL
from conventions.editing.edit import Bodies, Edit, Wish, edit_notes
from conventions.editing.proof import some_of
from conventions.editing.written import meanings_of, rows_for, sharing
from conventions.errors import BridgeError
from conventions.summary import summary_of
from conventions.system import Row
from conventions.system.words import meaning_with_conditions
from conventions.tables.directives import scope_in_words
from explorer.admin.call_form import CallForm, digest
from explorer.admin.drafts import Draft
from explorer.admin.effects import effects_context, note_effects, place_words
from explorer.admin.returning import way_back
from explorer.admin.saving import checked, turn_to_write
from explorer.admin.scope import ScopedAdmin, editor
from explorer.location import Location
from explorer.models import Note
from explorer.notebooks import history
from explorer.notebooks.compiled import Compilation, system_of
from explorer.notebooks.slugs import free_slug, slug_of
from explorer.pages.links import edit_url


class CallPage:
    """One request's form, and the steps from what was typed to a saved note."""

    def __init__(self, request: HttpRequest, location: Location) -> None:
        self.request, self.location = request, location
        self.notes = location.compiled.notes
        self.back = way_back(request) or location.here
        self.context: dict[str, Any] = {}
        data = request.POST if request.method == "POST" else None
        initial = {"call": request.GET.get("call"), "typist": request.user.pk}
        self.form = CallForm(data, location.system, location.position, self._old_row(), **initial)

    def _old_row(self) -> Row | None:
        """The row that the address names, if it is still there."""
        call = CALL.get(self.request.GET.get("call", ""))
        rows = rows_for(self.location.position, call) if call else []
        return {str(n): row for n, row in enumerate(rows)}.get(self.request.GET.get("meaning", ""))

    def _own_note(self) -> Note:
        """The note that is pinned to the position, or else a new one."""
        auction = self.location.auction
        for note in self.notes.values():
            if note.auction == auction.slug if auction.calls else note.slug == "openings":
                return note
        title = place_words(auction)[:200] if auction.sequence else "Openings"
        pin = auction.slug if auction.sequence else ""
        slug = free_slug(slug_of(title), self.notes)
        return Note(notebook=self.location.notebook, title=title, slug=slug, auction=pin)

    def _compile(self, bodies: Bodies) -> Compilation:
        notes = (Note(slug=slug, body=body) for slug, body in bodies.items())
        return system_of(notes, limited=not self.location.system.workload.is_over)

    def _is_said_already(self, wish: Wish) -> bool:
        """As after a double click."""
        if wish.replacing is not None:
            return wish.meaning.says_the_same(self.form.was) and wish.place is None
        rows = rows_for(self.location.position, wish.call)
        said = meanings_of(self.location.system, wish.auction, wish.call)
        alike = (r for r, each in zip(rows, said, strict=True) if each.says_the_same(wish.meaning))
        return any(row.scope == wish.scope for row in alike)

    def _refuse_if_changed_meanwhile(self, wish: Wish) -> None:
        form, position = self.form, self.location.position
        if form.cleaned_data["opened"] == form.fingerprint or wish.meaning.says_the_same(form.was):
            return
        form.show(opened=form.fingerprint)
        option = position.option(wish.call)
        now = meaning_with_conditions(position, option) if option else "nothing"
        raise ValidationError(
            f"{wish.call} was changed after you opened this form. It now means: {now}. "
            f"Save again to {'replace that' if form.old else 'add yours'}."
        )

    def _edit(self, wish: Wish) -> tuple[Note, Edit]:
        """The note as it would be saved. Raises BridgeError or ValidationError."""
        own, bodies = self._own_note(), {slug: note.body for slug, note in self.notes.items()}
        edit = edit_notes(bodies, wish, own.slug, self._compile)
        # Every request shares the compiled notes, so a stored one is read afresh.
        note = self.location.notebook.notes.filter(slug=edit.note).first() or own
        note.body = edit.body
        Draft(self.location.notebook, note).check()
        return note, edit

    def _save(self, note: Note, wish: Wish) -> None:
        verb = "Added" if wish.replacing is None else "Changed"
        place = f"after {wish.auction}" if wish.auction.sequence else "as an opening"
        done, is_new = f"{verb} {wish.call} {place}", note.pk is None
        with turn_to_write(self.request, [note.notebook_id]):
            history.save(note, editor(self.request), f"{done}.")
        undo = reverse(f"admin:explorer_note_{'delete' if is_new else 'history'}", args=[note.pk])
        message = format_html('{}, in “{}”. <a href="{}">Undo…</a>', done, note, undo)
        messages.success(self.request, message)

    def submit(self) -> bool:
        """Saves what was typed, unless the editor has more to see. Returns whether that is all."""
        form, wish = self.form, self.form.wish
        is_saving = "_check" not in self.request.POST
        if not self._is_said_already(wish):
            self._refuse_if_changed_meanwhile(wish)
            note, edit = self._edit(wish)
            if note.slug not in self.notes or note.body != self.notes[note.slug].body:
                cautions = digest([wish.meaning, edit.cautions])
                is_read = not edit.cautions or form.cleaned_data["seen"] == cautions
                if is_saving and is_read:
                    self._save(note, wish)
                    return True
                form.show(seen=cautions)
                effects = effects_context(self.location.system, edit.system, wish.auction)
                self.context = {"edit": edit, "note": note, "call": wish.call, **effects}
                return False
        if is_saving:
            messages.success(self.request, f"The notes say that of {wish.call}.")
        self.context = {"is_unchanged": True}
        return is_saving

    def facts(self) -> dict[str, Any]:
        """What the template needs."""
        old, auction = self.form.old, self.location.auction
        facts = {
            "title": f"Change {old.reading.call}" if old else "Add a call",
            "form": self.form,
            "location": self.location,
            "place": place_words(auction),
            "player": self.location.role(auction.player),
            "way_back": self.back,
        }
        if old:
            note = self.notes[old.source.note]
            facts |= {"scope": scope_in_words(old.scope), "written_in": note}
            position = self.location.position
            if option := position.option(old.reading.call):
                facts["now"] = summary_of(position, option).text
            facts["note_url"] = edit_url(note, self.back)
            calls, auctions = sharing(self.location.system, position, old)
            facts["siblings"] = some_of(list(map(str, calls))) if calls else ""
            facts["other_auctions"] = some_of(list(map(str, auctions))) if auctions else ""
        return facts | self.context


class CallEditingAdmin(ScopedAdmin):
    """Gives systems the small form, and the note form its “What does this change?”."""

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:object_id>/call/", guard(self.call_view), name="explorer_notebook_call"),
            path("effects/", guard(require_POST(note_effects)), name="explorer_notebook_effects"),
            *super().get_urls(),
        ]

    def call_view(self, request: HttpRequest, object_id: int) -> HttpResponse:
        return checked(request, lambda: self._call_page(request, object_id))

    def _call_page(self, request: HttpRequest, object_id: int) -> HttpResponse:
        start = Location(self.get_object(request, str(object_id)))
        try:
            location = start.at(request.GET.get("auction", ""), request.GET.dict())
            if location.auction.finished:
                raise BridgeError(f"{location.auction} is over, so no call follows it")
            page = CallPage(request, location)
        except BridgeError as error:
            messages.error(request, f"The form cannot be opened: {error}.")
            return HttpResponseRedirect(way_back(request) or start.here)
        try:
            if page.form.is_valid() and page.submit():
                return HttpResponseRedirect(page.back)
        except BridgeError as error:
            page.form.add_error(None, str(error))
        except ValidationError as error:
            page.form.add_error(None, error)
        context = self.admin_site.each_context(request) | page.facts()
        return TemplateResponse(request, "admin/explorer/call.html", context)
