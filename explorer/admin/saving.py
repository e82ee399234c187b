"""Saves and deletes that hold the write lock only while they write.

Django runs these views in a transaction, which on SQLite would stop every other writer, and so
every sign-in, while the tables compile. Here the views' bodies run without one.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse

from explorer import access
from explorer.admin.conflicts import CarefulForm
from explorer.admin.purpose import purpose_of
from explorer.admin.scope import ScopedAdmin, editor
from explorer.locks import Overtaken, check_then_write, one_editor
from explorer.models import Edit
from explorer.notebooks import history, recovery
from explorer.notebooks.versions import Record, system_id


def _revisions(request: HttpRequest) -> models.QuerySet[Any]:
    return access.editable(request.user).values_list("pk", "revision")


def checked(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """Runs the view, and again whenever a system changes between its checks and its turn."""

    def attempt() -> HttpResponse:
        purpose_of(request).revisions = dict(_revisions(request))
        return view()

    return check_then_write(attempt)


@contextmanager
def turn_to_write(request: HttpRequest, systems: Iterable[int]) -> Iterator[None]:
    """The write lock, if these systems are as they were checked and still the user's to edit."""
    ids, seen = set(systems), purpose_of(request).revisions
    with one_editor():
        if dict(_revisions(request).filter(pk__in=ids)) != {pk: seen.get(pk) for pk in ids}:
            raise Overtaken
        yield


class SavingAdmin(ScopedAdmin):
    form = CarefulForm

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        form: Any = super().get_form(request, *args, **options)  # A new class each time.
        form.purpose, form.user = purpose_of(request), editor(request)
        return form

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        def view() -> HttpResponse:
            target = self.target_of(request, object_id)
            response: HttpResponse = self._changeform_view(  # type: ignore[attr-defined]
                request, target, form_url, extra_context
            )
            return response

        return checked(request, view)

    def target_of(self, request: HttpRequest, object_id: str | None) -> str | None:
        """The record that the form will change, or None if it will add one."""
        return object_id

    def save_new(self, request: HttpRequest, record: Any) -> None:
        history.save(record, editor(request))

    def save_model(self, request: HttpRequest, obj: Record, form: Any, change: bool) -> None:
        purpose, user = purpose_of(request), editor(request)
        articles = recovery.articles_lost_with(purpose.loss) if purpose.loss else []
        # A new system has no id yet, and a new article was in none.
        systems = [pk for pk in (system_id(obj), form.was_in) if pk is not None]
        with turn_to_write(request, systems):
            self._confirm_free(obj, purpose.loss)
            if purpose.loss:
                recovery.recover(purpose.loss, obj, user, articles)
            elif obj.pk:
                history.save(obj, user, purpose.comment)
            else:
                self.save_new(request, obj)
            message = self.construct_change_message(request, form, [], add=not change)
            if change:
                super().log_change(request, obj, message)
            else:
                super().log_addition(request, obj, message)
        if form.merged_with:
            messages.info(
                request, f"Your edit was merged with one that {form.merged_with} made meanwhile."
            )

    def _confirm_free(self, record: Record, loss: Edit | None) -> None:
        """Raises Overtaken if the slug was taken or the loss undone, which no revision shows."""
        if loss and not recovery.losses().filter(pk=loss.pk).exists():
            raise Overtaken
        try:
            record.validate_unique()
        except ValidationError:
            raise Overtaken from None

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        view = self._delete_view  # type: ignore[attr-defined]
        return checked(request, lambda: view(request, object_id, extra_context))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view = super().changelist_view
        return checked(request, lambda: view(request, extra_context))

    def delete_model(self, request: HttpRequest, obj: Record) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        records = sorted(queryset, key=lambda record: record.pk)
        with turn_to_write(request, map(system_id, records)):
            super().log_deletions(request, records)  # type: ignore[arg-type]
            history.delete(records, editor(request))

    def log_addition(self, *args: Any) -> Any:
        """Does nothing: `save_model` and `delete_queryset` log in the change's own transaction."""

    log_change = log_deletions = log_addition  # type: ignore[assignment]
