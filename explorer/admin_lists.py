"""Lets an admin list's address ask only what the list's own controls can ask."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

MAX_SEARCH = 200  # Each word makes the query deeper, and SQLite limits that.


class _UnusableList(Exception):
    """A list's address asks what the list cannot answer. The message is for the user."""


class CheckedList(ChangeList):
    def __init__(self, request: HttpRequest, *args: Any) -> None:
        if len(request.GET.get(SEARCH_VAR, "")) > MAX_SEARCH:
            raise _UnusableList(f"A search can have up to {MAX_SEARCH} characters.")
        try:
            super().__init__(request, *args)
        except (IncorrectLookupParameters, ValueError, OverflowError) as error:
            raise _UnusableList("This list has no such filter or page.") from error

    def get_filters(self, request: HttpRequest) -> Any:
        """Refuses lookups that no filter offers. Django would hand the database even a regex."""
        found = super().get_filters(request)
        _, _, unclaimed, *_ = found
        is_repeated = any(len(values) > 1 for values in self.get_filters_params().values())
        if is_repeated or not unclaimed.keys().isdisjoint(request.GET):
            raise IncorrectLookupParameters
        return found


class CheckedListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return CheckedList

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        try:
            for ticked in request.POST.getlist(ACTION_CHECKBOX_NAME):
                self.opts.pk.clean(ticked, None)
        except ValidationError as error:
            raise BadRequest("A ticked row has no proper id") from error
        try:
            return super().changelist_view(request, extra_context)
        except _UnusableList as error:
            messages.warning(request, str(error))
            return redirect(request.path)
