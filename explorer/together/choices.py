"""The form that starts a table: which boards, with whom, and against whom."""

from enum import StrEnum
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from conventions.board import tidy_name
from explorer import access
from explorer.location import Location
from explorer.models import Notebook
from explorer.models.members import new_token
from explorer.models.tables import MAX_NAME, MOST_BOARDS

BY_LINK, THE_SYSTEM = "link", "system"


class Source(StrEnum):
    """Where a set's boards come from."""

    RANDOM = "random"
    SLAM = "slam"


_SOURCES = {Source.RANDOM: "Random", Source.SLAM: "Slam-going"}


def guest_name(typed: str) -> str:
    return "".join(filter(str.isprintable, tidy_name(typed)))[:MAX_NAME]


class TableForm(forms.Form):
    form_key = forms.CharField(max_length=32, initial=new_token, widget=forms.HiddenInput)
    source = forms.ChoiceField(label="Boards", choices=_SOURCES, initial=Source.RANDOM)
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_BOARDS, initial=8)
    partner = forms.ChoiceField(initial=BY_LINK)
    them = forms.CharField(label="Opponents", required=False, widget=forms.Select)
    may_look = forms.BooleanField(label="Allow a look at our meanings", required=False)
    name = forms.CharField(required=False, widget=forms.TextInput({"maxlength": MAX_NAME}))

    def __init__(self, request: HttpRequest, location: Location) -> None:
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        super().__init__(*sent, label_suffix="")  # type: ignore[misc]
        self.request, self.location = request, location
        notebook = location.notebook
        # Only members are told who the members are.
        others = User.objects.filter(memberships__notebook=notebook, is_active=True)
        others = others.exclude(pk=request.user.pk or 0).order_by("username")
        self.members = {str(user.pk): user for user in others} if notebook.role else {}
        self._offer(
            "partner",
            {BY_LINK: "Anyone, by a link"}
            | {pk: user.get_username() for pk, user in self.members.items()}
            | {THE_SYSTEM: "The system: practise alone"},
        )
        systems = dict.fromkeys([notebook, *access.readable(request.user)])
        self._offer("them", {"": "Silent"} | {n.slug: f"They bid {n.name}" for n in systems})

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        field: Any = self.fields[name]
        field.choices = field.widget.choices = list(choices.items())

    def clean_them(self) -> Notebook | None:
        try:
            return access.opponents_to_read(self.request, self.cleaned_data["them"])
        except access.NoSuchOpponents:
            raise forms.ValidationError("You can no longer read that system.") from None

    def clean_name(self) -> str:
        return guest_name(self.cleaned_data["name"])
