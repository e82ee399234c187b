from typing import Any

from django import forms

from explorer.models import Notebook, Role
from explorer.models.members import new_token
from explorer.notebooks.slugs import slug_of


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
        slug = self.cleaned_data["slug"] or slug_of(self.cleaned_data.get("name", ""))
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError("The name has no plain letters, so please type some here.")
        if Notebook.objects.filter(slug=slug).exists():
            raise forms.ValidationError(f"“{slug}” is taken. Choose another name for links.")
        return slug


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda typed: Role(int(typed)))


class LinkForm(forms.Form):
    form_key = forms.CharField(max_length=32, required=False)

    def clean_form_key(self) -> Any:
        return self.cleaned_data["form_key"] or new_token()


class InvitationForm(LinkForm, RoleForm):
    refusal = "Choose a role for the invitation."


class ShareLinkForm(LinkForm):
    refusal = "Say who the link is for, in up to 100 characters."
    label = forms.CharField(max_length=100)
