"""A form that will not save over a change that its user has not seen."""

import hashlib
import json
from typing import Any

from django import forms
from django.http import QueryDict

from explorer import history
from explorer.history import Row
from explorer.textdiff import Piece, row_difference

# Stands for the fingerprint once the user has been told that the row is gone.
GONE = "gone"


def fingerprint(row: Row) -> str:
    return hashlib.sha256(json.dumps(history.values_of(row), sort_keys=True).encode()).hexdigest()


class CarefulForm(forms.ModelForm):  # type: ignore[type-arg]
    """The admin builds this form and saves it in one turn at editing, so nothing comes between."""

    opened = forms.CharField(widget=forms.HiddenInput, required=False)

    # Set by the admin, for one request.
    restoring: dict[str, Any] = {}
    vanished = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.their_change: list[tuple[str, list[Piece]]] = []
        self.initial = {**self.initial, **self.restoring}
        if self.instance.pk:
            self.initial["opened"] = fingerprint(self.instance)

    def clean(self) -> None:
        super().clean()
        opened, kind = self.cleaned_data.get("opened"), self.instance._meta.verbose_name
        if self.vanished and opened != GONE:
            self._refuse(
                f"Not saved: this {kind} was deleted or moved away while you were editing it. "
                "Your text is below. Save again to keep it.",
                opened=GONE,
            )
        # Typing what is already stored, as a double click does, overwrites nothing.
        elif self.instance.pk and opened and opened != self.initial["opened"] and self._differs():
            self._show_conflict(opened)

    def _typed(self) -> dict[str, Any]:
        names = history.values_of(self.instance).keys() & self.cleaned_data.keys()
        typed = {name: self.cleaned_data[name] for name in names}
        return {name: getattr(value, "pk", value) for name, value in typed.items()}

    def _differs(self) -> bool:
        return self._typed() != history.values_of(self.instance)

    def _show_conflict(self, opened: str) -> None:
        stored, typed = self.instance, self._typed()
        versions = history.versions_of(stored)
        rows = map(history.row_of, versions.iterator())
        base = next((row for row in rows if fingerprint(row) == opened), None)
        latest = versions.first()
        is_latest = latest and fingerprint(history.row_of(latest)) == self.initial["opened"]
        who = (latest.revision.user if latest and is_latest else None) or "someone"
        untouched = {}
        if base:
            # Otherwise saving again would undo their change to a field that this user left alone.
            was, now = history.values_of(base), history.values_of(stored)
            untouched = {name: now[name] for name in typed if typed[name] == was[name]}
        else:
            attnames = {stored._meta.get_field(name).attname: typed[name] for name in typed}
            base = type(stored)(**attnames)
        self.their_change = row_difference(base, stored)
        self._refuse(
            f"Not saved: {who} changed this {stored._meta.verbose_name} while you were editing it. "
            "Your text is still in the form. Copy what you want of their change, and save again.",
            opened=self.initial["opened"],
            **untouched,
        )

    def _refuse(self, message: str, **shown: Any) -> None:
        assert isinstance(self.data, QueryDict)
        data = self.data.copy()
        for name, value in shown.items():
            data[name] = str(value)
        self.data = data
        self.add_error(None, message)
