"""Users and lock-outs, which only the site's admins see."""

from collections.abc import Callable, Iterable
from typing import Any

from axes.admin import AccessAttemptAdmin
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from explorer.locks import one_editor
from explorer.notebooks import membership

_NEEDS_AN_ADMIN = "The site needs an admin who can sign in. Make someone else a superuser first."

# Roles take the place of groups, and the two logs are switched off.
admin.site.unregister([Group, User, AccessAttempt, AccessFailureLog, AccessLog])


def _for_superusers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if admin.site.has_permission(request) and not request.user.is_superuser:
            raise PermissionDenied
        if request.method == "POST" and request.user.is_superuser:
            with one_editor():  # Or two admins could each find that the other is still one.
                return view(request, *args, **kwargs)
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


def _are_the_last_admins(users: Iterable[User]) -> bool:
    return set(membership.working_admins()) <= set(users)


def _report(request: HttpRequest, revoked: list[str]) -> None:
    if revoked:
        messages.warning(request, " ".join(revoked))


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        stays_admin = self.cleaned_data["is_active"] and self.cleaned_data["is_superuser"]
        if not stays_admin and _are_the_last_admins([self.instance]):
            raise ValidationError(_NEEDS_AN_ADMIN)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> Any:
        cleaned = super().clean()
        if not self.cleaned_data["set_usable_password"] and _are_the_last_admins([self.user]):
            raise ValidationError({"usable_password": _NEEDS_AN_ADMIN})
        return cleaned


@admin.register(User)
class AccountAdmin(SuperusersOnly, UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    change_password_form = PasswordForm
    delete_confirmation_template = "admin/auth/delete_account.html"
    delete_selected_confirmation_template = "admin/auth/delete_accounts.html"
    fieldsets = [
        (None, {"fields": ["username", "password", "is_active", "is_superuser"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]
    readonly_fields = ["last_login", "date_joined"]
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Saves the account, and ends its links to each system that it stops owning."""
        with membership.ending_lapsed_links(User.objects.filter(pk=obj.pk)) as revoked:
            super().save_model(request, obj, form, change)
        _report(request, revoked)
        if not obj.is_active:
            for system in membership.owned_only_by([obj]):
                messages.warning(request, f"{system} has no active owner. Admins can name one.")

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        response = super().response_change(request, obj)
        has_stepped_down = obj == request.user and not (obj.is_active and obj.is_superuser)
        return redirect("home") if has_stepped_down else response

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Adds what stands in the way as the last list, which makes Django refuse to delete."""
        listed, counts, permissions, _ = super().get_deleted_objects(objs, request)
        obstacles = [
            f"{system} needs an owner. Make someone else its owner, or delete it, first."
            for system in membership.owned_only_by(objs)
        ]
        if _are_the_last_admins(objs):
            obstacles.append(_NEEDS_AN_ADMIN)
        return listed, counts, permissions, obstacles

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        accounts = User.objects.filter(pk__in=[user.pk for user in queryset])
        with membership.ending_lapsed_links(accounts) as revoked:
            accounts.update(is_active=False)  # So that their links are named before they go.
        _report(request, revoked)
        accounts.delete()


@admin.register(AccessAttempt)
class LockOutAdmin(SuperusersOnly, AccessAttemptAdmin):
    pass
