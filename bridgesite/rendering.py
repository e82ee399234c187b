"""Renders Django's templates without the reference cycle that each page would leave behind.

That cycle holds the page's whole compiled system, so a system replaced by an edit would stay in
memory until a full garbage collection, which stops the server for half a second.
"""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class _Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        stack = make_context(context, request)
        try:
            return self.template.render(stack)
        finally:
            stack.dicts.clear()


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> _Template:
        return _Template(super().get_template(template_name).template, self)
