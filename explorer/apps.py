from typing import Any

from django.apps import AppConfig, apps
from django.core.signals import request_started


def _forget_content_types(**_: Any) -> None:
    """A restore may renumber them under a running server, and history is filed by them."""
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()


class ExplorerConfig(AppConfig):
    name = "explorer"
    verbose_name = "System notes"

    def ready(self) -> None:
        request_started.connect(_forget_content_types)
