"""Users and lock-outs, which only the site's admins see."""

from typing import Any

from axes.admin import AccessAttemptAdmin
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from explorer.views.common import View

# Roles take the place of groups, and the two logs are switched off.
admin.site.unregister([Group, User, AccessAttempt, AccessFailureLog, AccessLog])


def _for_superusers(view: View) -> View:
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if admin.site.has_permission(request) and not request.user.is_superuser:
            raise PermissionDenied
        return view(request, *args, **kwargs)  # It sends anyone else to sign in.

    return guarded


class SuperusersOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def get_urls(self) -> list[URLPattern]:
        urls = super().get_urls()
        for url in urls:
            url.callback = _for_superusers(url.callback)
        return urls


@admin.register(User)
class AccountAdmin(SuperusersOnly, UserAdmin):  # type: ignore[type-arg]
    fieldsets = [
        (None, {"fields": ["username", "password", "is_active", "is_superuser"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]
    readonly_fields = ["last_login", "date_joined"]
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]


@admin.register(AccessAttempt)
class LockOutAdmin(SuperusersOnly, AccessAttemptAdmin):
    pass
