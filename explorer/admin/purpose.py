"""What one request to a form is for, shared by the admin's hooks."""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from django.http import HttpRequest

from explorer.models import Edit


@dataclass
class Purpose:
    restoring: dict[str, Any] = field(default_factory=dict)  # An old version's values.
    comment: str = ""
    recovering: int | None = None  # The last version of a lost record.
    loss: Edit | None = None  # What saving will undo.
    vanished: bool = False  # The record went after its form was opened.
    revisions: dict[int, str] = field(default_factory=dict)  # Of the systems, before the checks.
    old_address: str = ""  # Of the record's pages, before the form renames it.


_purposes: WeakKeyDictionary[HttpRequest, Purpose] = WeakKeyDictionary()


def purpose_of(request: HttpRequest) -> Purpose:
    """The request's one Purpose. Django's hooks are handed nothing else in common."""
    return _purposes.setdefault(request, Purpose())
