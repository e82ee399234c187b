"""The app, as Django loads it."""

from typing import Any

from django.apps import AppConfig, apps
from django.core.signals import request_started


def _forget_content_types(**_: Any) -> None:
    """Drops the cached content types, by which history is filed. A restore may renumber them."""
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()


class ExplorerConfig(AppConfig):
    name = "explorer"
    verbose_name = "System notes"

    def ready(self) -> None:
        request_started.connect(_forget_content_types)
