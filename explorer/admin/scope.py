"""Keeps each editor to their own systems."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db import models
from django.http import Http404, HttpRequest

from explorer import access
from explorer.notebooks.versions import Record


def editor(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


class ScopedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Every record comes from `get_queryset`, so a record that is found may be seen and changed."""

    system_field = "notebook"

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        own = {f"{self.system_field}__in": access.editable(request.user)}
        return super().get_queryset(request).filter(**own)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        record = super().get_object(request, object_id, from_field)
        if record is None:
            raise Http404
        return record

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "slug":
            options["required"] = False
        return super().formfield_for_dbfield(db_field, request, **options)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)

    def view_on_site(self, record: Record) -> str:
        return record.get_absolute_url()


class SystemFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(access.editable(request.user).values_list("pk", "name"))
