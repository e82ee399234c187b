"""A form whose record gets a free name in links by itself."""

from typing import Any

from django import forms
from django.db import models

from explorer.models import Notebook
from explorer.notebooks.slugs import free_slug, slug_of


class NamingForm(forms.ModelForm):  # type: ignore[type-arg]
    def _rivals(self) -> models.QuerySet[Any]:
        """The records that may not share its slug."""
        records: models.QuerySet[Any] = type(self.instance).objects.exclude(pk=self.instance.pk)
        if isinstance(self.instance, Notebook):
            return records
        return records.filter(notebook=self.cleaned_data["notebook"])

    def _stem(self) -> str:
        title = self.cleaned_data.get("title") or self.cleaned_data["name"]
        return slug_of(title) or str(self.instance._meta.verbose_name)

    def is_named_by_title(self) -> bool:
        """Whether nobody chose the slug: it is empty, or what the add form's script fills in."""
        return self.cleaned_data["slug"] in ("", self._stem())

    def settle_slug(self, *, by_title: bool) -> None:
        """Picks a free slug, or refuses a typed one that is taken. Other fields must be valid."""
        taken = set(self._rivals().values_list("slug", flat=True))
        if by_title:
            self.cleaned_data["slug"] = free_slug(self._stem(), taken)
        elif self.cleaned_data["slug"] in taken:
            self.add_error(
                "slug",
                f"Another {self.instance._meta.verbose_name} with this name in links already "
                "exists. Choose another, or leave it empty.",
            )
