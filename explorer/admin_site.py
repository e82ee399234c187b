"""The admin, open to whoever edits a system. `is_staff` and model permissions play no part."""

from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import BadRequest
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.http import HttpRequest

from explorer import access
from explorer.admin_lists import CheckedListAdmin
from explorer.models import Example, FormerMember, Note, Notebook, Role

# The first redirects to any row's address, a share link's included. Nothing uses the second.
_UNSCOPED_URLS = ("view_on_site", "autocomplete")
_APP_NAMES = {"auth": "Accounts", "axes": "Failed sign-ins"}


class EditorsSite(admin.AdminSite):
    site_header = site_title = "Auction Explorer"
    index_title = "Edit systems, notes and examples"
    login_form = AuthenticationForm
    login_template = "registration/login.html"
    enable_nav_sidebar = False

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """Registers the model with a checked list, whichever app it belongs to."""
        given = admin_class or admin.ModelAdmin
        checked = type(given.__name__, (CheckedListAdmin, given), {})
        super().register(model_or_iterable, checked, **options)

    def has_permission(self, request: HttpRequest) -> bool:
        """Lets editors in, even if their only system is deleted: they may recover it."""
        user = request.user
        return user.is_active and (
            user.is_superuser
            or access.editable(user).exists()
            or FormerMember.objects.filter(user=user.pk, role__gte=Role.EDITOR).exists()
        )

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if "%00" in request.get_full_path():  # Filters and ids hand it to PostgreSQL.
                raise BadRequest("A NUL character in the address")
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if getattr(url, "name", "") not in _UNSCOPED_URLS]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["name"] = _APP_NAMES.get(app["app_label"], app["name"])
        return sorted(apps, key=lambda app: app["app_label"] != "explorer")

    def get_log_entries(self, request: HttpRequest) -> QuerySet[LogEntry]:
        """The recent actions, less those in systems that the user can no longer edit."""
        entries: QuerySet[LogEntry] = super().get_log_entries(request)
        if request.user.is_superuser:
            return entries
        own = Q()
        for model in (Notebook, Note, Example):
            records = self.get_model_admin(model).get_queryset(request).order_by()
            ids = records.values_list(Cast("pk", TextField()))
            own |= Q(content_type__model=model._meta.model_name, object_id__in=ids)
        return entries.filter(own)
