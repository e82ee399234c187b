"""Django's admin, with the editors' site in place of the usual one."""

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "explorer.admin_site.EditorsSite"
