"""A form that keeps whatever others have saved since it was opened."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.text import capfirst

from explorer import access
from explorer.admin.naming import NamingForm
from explorer.admin.purpose import Purpose
from explorer.models import Notebook
from explorer.notebooks.diff import Piece, record_difference
from explorer.notebooks.merging import first_mark, merge
from explorer.notebooks.versions import (
    Record,
    record_of,
    system_id,
    typed_fields,
    values_of,
    versions_of,
)

# Stands before the fingerprint once the user knows that the record is gone.
GONE = "gone:"


def fingerprint(record: Record) -> str:
    return hashlib.sha256(json.dumps(values_of(record), sort_keys=True).encode()).hexdigest()


def _version_with(opened: str, record: Record) -> Record | None:
    """The record as it was when it had that fingerprint."""
    if opened:
        for version in versions_of(record).iterator(chunk_size=20):
            old = record_of(version)
            if fingerprint(old) == opened:
                return old
    return None


def _last_editor(record: Record) -> str:
    """The name of whoever wrote the record as it now stands, if that is known."""
    latest = versions_of(record).exclude(revision__user=None).first()
    if latest and fingerprint(record_of(latest)) == fingerprint(record):
        return str(latest.revision.user)
    return "someone"


class CarefulForm(NamingForm):
    """A form that merges the typed values with the stored ones, or says why it cannot."""

    opened = forms.CharField(widget=forms.HiddenInput, required=False)  # What was typed over.
    typist = forms.CharField(widget=forms.HiddenInput, required=False)  # See `rescue.py`.

    # Set by the admin, for one request.
    purpose: Purpose
    user: User

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.noun = self.instance._meta.verbose_name
        self.was_in = system_id(self.instance) if self.instance.pk else None
        self.their_change: list[tuple[str, list[Piece]]] = []
        self.merged_with = ""  # Whose change was merged in.
        self.initial = {**self.initial, **self.purpose.restoring, "typist": self.user.pk}
        if stored := self._stored():
            prefix = "" if self.instance.pk else GONE
            self.initial["opened"] = prefix + fingerprint(stored)
        for field in self.fields.values():
            # On Back, a browser would put its old text beside the new page's `opened`.
            field.widget.attrs["autocomplete"] = "off"

    def _stored(self) -> Record | None:
        """The record as it is, or as it was when it was lost."""
        if self.instance.pk:
            return self.instance  # type: ignore[no-any-return]
        return record_of(self.purpose.loss.version) if self.purpose.loss else None

    def clean(self) -> None:
        super().clean()
        opened = self.cleaned_data.get("opened", "")
        self._refuse_marks()
        if not self.errors:
            self._reconcile(opened.removeprefix(GONE))
        if self.purpose.vanished:
            self._show(opened=GONE + self.data["opened"].removeprefix(GONE))
            if not opened.startswith(GONE):
                self.add_error(
                    None,
                    f"Not saved: this {self.noun} was deleted or moved away while you were editing "
                    "it. Your text is below. Save again to bring it back.",
                )

    def _refuse_marks(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if self._is_text(name) and (line := first_mark(value)):
                self.add_error(
                    name,
                    f"Line {line} marks a clash. Keep the lines that you want, and delete the "
                    "marks that start with <<<, === and >>>.",
                )

    def _is_text(self, name: str) -> bool:
        return isinstance(self.fields[name].widget, forms.Textarea)

    def _typed_record(self) -> Record:
        """The record that the form describes: unsaved, and spelled as it would be stored."""
        model: type[Record] = type(self.instance)
        record = model(**{f.name: self.cleaned_data[f.name] for f in typed_fields(model)})
        if not isinstance(record, Notebook):
            with suppress(ValidationError):  # The model's own check will report it.
                record.respell()
        return record

    def _typed(self) -> dict[str, Any]:
        return values_of(self._typed_record())

    def _reconcile(self, opened: str) -> None:
        """Merges in what was saved since the form was opened, and settles the slug."""
        stored = self._stored()
        if stored is None and (twin := self._twin()):
            self.instance = twin
            self.cleaned_data.update({name: getattr(twin, name) for name in self._typed()})
            return
        if stored and opened != fingerprint(stored) and not self._repeats(stored):
            self._merge(_version_with(opened, stored), stored)
        # There are links to a record that has been stored, so it is not renamed unasked.
        by_title = not self.cleaned_data["slug"] if stored else self.is_named_by_title()
        self.settle_slug(by_title=by_title)

    def _repeats(self, record: Record, ignoring: str = "") -> bool:
        """Whether the form says just what the record does, as after a double click."""
        stored = values_of(record)
        for name, value in self._typed().items():
            is_left_to_us = name == ignoring or (name in ("slug", "order") and value in ("", None))
            if value != stored[name] and not is_left_to_us:
                return False
        return True

    def _twin(self) -> Record | None:
        """The record that this same form has already added."""
        typed = self.cleaned_data
        if isinstance(self.instance, Notebook):
            alike = access.owned(self.user).filter(name=typed["name"])
        else:
            alike = self._rivals().filter(title=typed["title"])
        ignoring = "slug" if self.is_named_by_title() else ""
        return next((record for record in alike if self._repeats(record, ignoring)), None)

    def _merge(self, base: Record | None, stored: Record) -> None:
        who = _last_editor(stored)
        self._show(opened=fingerprint(stored))
        if base is None:
            self.their_change = record_difference(self._typed_record(), stored)
            self.add_error(
                None,
                f"Not saved: the stored {self.noun} may have changed since you opened it. Below is "
                "how it differs from your text. Copy what you want of it, and save again.",
            )
            return
        was, now = values_of(base), values_of(stored)
        clashing = [
            str(capfirst(self.fields[name].label))
            for name, typed in self._typed().items()
            if not self._merge_field(name, was[name], typed, now[name], stored)
        ]
        self.merged_with = who
        if clashing:
            self.their_change = record_difference(base, stored)
            self.add_error(
                None,
                f"Not saved: {who} changed this {self.noun} while you were editing it, and your "
                f"changes clash in: {', '.join(clashing)}. The rest is merged. Where lines clash, "
                "the text has both versions between marks. Any other field that clashes has your "
                "value. Settle each clash, and save again.",
            )

    def _merge_field(self, name: str, was: Any, typed: Any, now: Any, stored: Record) -> bool:
        """Merges one field, and returns whether the two changes fit together."""
        if now in (was, typed):
            return True
        if typed == was:
            self.cleaned_data[name] = getattr(stored, name)
            self._show(**{name: now})
            return True
        if not self._is_text(name):
            return False
        merged = merge(was, typed, now)
        self.cleaned_data[name] = merged.text
        self._show(**{name: merged.text})
        return not merged.clashes

    def _show(self, **values: Any) -> None:
        """Changes what the form holds, should it come back with an error."""
        assert isinstance(self.data, QueryDict)
        data = self.data.copy()
        for name, value in values.items():
            data[name] = str(value)
        self.data = data
