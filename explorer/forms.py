from typing import Any

from django import forms
from django.utils.text import slugify

from explorer.models import Invitation, Notebook, ShareLink


class NewSystemForm(forms.ModelForm):  # type: ignore[type-arg]
    slug = forms.SlugField(
        label="Name in links",
        max_length=100,
        required=False,
        help_text="Letters, digits and hyphens. Leave it empty to take it from the name.",
    )

    class Meta:
        model = Notebook
        fields = ["name", "slug"]

    def clean_slug(self) -> Any:
        slug = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:100]
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError("The name has no plain letters, so please type some here.")
        if Notebook.objects.filter(slug=slug).exists():
            raise forms.ValidationError(f"“{slug}” is taken. Choose another name for links.")
        return slug


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Invitation
        fields = ["role"]


class ShareLinkForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ShareLink
        fields = ["label"]
