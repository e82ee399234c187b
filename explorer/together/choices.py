"""The form that starts a table: which boards, with whom, and against whom."""

import weakref
from contextlib import suppress
from enum import StrEnum
from hashlib import file_digest
from itertools import groupby
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from conventions.auction import Vulnerability
from conventions.errors import BridgeError
from conventions.notation import read_auction
from conventions.together.aiming import OUR_RELAY, defines_calls
from conventions.together.files import Side
from explorer import access
from explorer.location import Location, read_vul
from explorer.models import Notebook
from explorer.models.members import new_token
from explorer.models.tables import MAX_NAME, MOST_BOARDS
from explorer.together.seating import guest_name

BY_LINK, THE_SYSTEM = "link", "system"


class Source(StrEnum):
    """Where a set's boards come from."""

    RANDOM = "random"
    SLAM = "slam"
    POSITION = "position"
    NOTE = "note"
    DUE = "due"
    FILE = "file"


_SOURCES = {
    Source.RANDOM: "Random",
    Source.SLAM: "Slam-going",
    Source.POSITION: "An auction",
    Source.NOTE: "A note",
    Source.DUE: "Rules due",
    Source.FILE: "A file",
}
_VULNERABLE = {
    "": "Varies",
    Vulnerability.NONE: "Nobody",
    Vulnerability.WE: "We are",
    Vulnerability.THEY: "They are",
    Vulnerability.BOTH: "Both",
}
_SIDES = {
    Side.NORTH_SOUTH: "North–South",
    Side.EAST_WEST: "East–West",
    Side.STRONGER: "The stronger side",
}
# The fields that count for only some sources. The page hides them from the others.
_ONLY_FOR = {
    "count": set(Source) - {Source.FILE},
    "calls": {Source.POSITION},
    "vul": {Source.POSITION},
    "note": {Source.NOTE},
    "file": {Source.FILE},
    "side": {Source.FILE},
    "first": {Source.FILE},
}
_AS_TYPED = {"autocapitalize": "characters", "spellcheck": "false", "autocomplete": "off"}


class TableForm(forms.Form):
    use_required_attribute = False  # A hidden field must not stop the browser from sending it.

    form_key = forms.CharField(
        initial=new_token, required=False, widget=forms.HiddenInput({"data-keep-on-back": True})
    )
    source = forms.ChoiceField(
        initial=Source.RANDOM,
        widget=forms.RadioSelect,
        error_messages={
            "invalid_choice": "Choose which boards. Rules that are due need a sign-in."
        },
    )
    calls = forms.CharField(
        label="Start after",
        widget=forms.TextInput({"placeholder": "1C-1N, or (1N) for theirs", **_AS_TYPED}),
        error_messages={"required": "Type the calls to start from, with theirs in brackets."},
    )
    vul = forms.ChoiceField(label="Vulnerable", choices=_VULNERABLE, required=False)
    note = forms.ChoiceField(
        error_messages={"required": "Choose a note.", "invalid_choice": "That note has gone."}
    )
    file = forms.FileField(
        label="A PBN or LIN file", error_messages={"required": "Choose a PBN or LIN file."}
    )
    side = forms.ChoiceField(label="We hold", choices=_SIDES)
    first = forms.IntegerField(
        label="Start at board",
        min_value=1,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": "The first"}),
    )
    count = forms.TypedChoiceField(
        label="How many",
        choices={number: str(number) for number in range(1, MOST_BOARDS + 1)},
        coerce=int,
        initial=8,
        error_messages={"invalid_choice": f"A set has 1 to {MOST_BOARDS} boards."},
    )
    partner = forms.ChoiceField(
        initial=BY_LINK, error_messages={"invalid_choice": "That player is not a member now."}
    )
    them = forms.CharField(label="Opponents", required=False, widget=forms.Select)
    name = forms.CharField(
        label="Your name",
        required=False,
        widget=forms.TextInput(
            {"maxlength": MAX_NAME, "autocomplete": "given-name", "placeholder": "Optional"}
        ),
    )
    may_look = forms.BooleanField(label="Allow a look at our meanings", required=False)

    def __init__(self, request: HttpRequest, location: Location) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, label_suffix="")
        self.request = request
        # A form is a reference cycle, so it would keep this revision long after it is replaced.
        self.location: Location = weakref.proxy(location)
        self.user = request.user if isinstance(request.user, User) else None
        self.remarks: list[str] = []  # About a link that asked for what cannot be had.
        self.members = self._other_members()
        names = {pk: user.get_username() for pk, user in self.members.items()}
        sources = {s: name for s, name in _SOURCES.items() if self.user or s is not Source.DUE}
        self._offer("source", sources)
        self._offer("partner", {BY_LINK: "By a link", **names, THE_SYSTEM: "The system"})
        self._offer("note", self._notes())
        named = self._named_opponents()
        systems = access.possible_opponents(request.user, location.notebook, named)
        self._offer("them", {"": "Silent", **{n.slug: n.name for n in systems}})
        if not self.is_bound:
            self.initial = {"them": named.slug if named else "", **self._linked()}

    def _offer(self, name: str, choices: Any) -> None:
        field: Any = self.fields[name]
        field.choices = field.widget.choices = choices

    def _other_members(self) -> dict[str, User]:
        """Only a member is told who they are."""
        notebook = self.location.notebook
        if not (self.user and notebook.role):
            return {}
        members = User.objects.filter(memberships__notebook=notebook, is_active=True)
        return {str(u.pk): u for u in members.exclude(pk=self.user.pk).order_by("username")}

    def _notes(self) -> list[tuple[str, Any]]:
        notes = self.location.compiled.notes.values()
        choices: list[tuple[str, Any]] = [("", "Choose a note")]
        if self.location.system.enquiry_starts:
            choices = [(OUR_RELAY, "Our relay")]
        for section, group in groupby(notes, lambda note: note.section):
            titles = [(note.slug, note.title) for note in group if note.slug != choices[0][0]]
            choices += [(section, titles)] if section and titles else titles
        return choices

    def _named_opponents(self) -> Notebook | None:
        sent = self.data if self.is_bound else self.request.GET
        try:
            return access.opponents_to_read(self.request, sent.get("them", ""))
        except access.NoSuchOpponents:
            if not self.is_bound:
                self.remarks.append("You cannot read the opponents’ system, so they are silent.")
            return None

    def _linked(self) -> dict[str, str]:
        """What the link asks for. Hands in it are ignored, as a player must not know them."""
        query, initial = self.request.GET, {}
        with suppress(BridgeError):
            initial["vul"] = read_vul(query["vul"]).value if query.get("vul") else ""
        if calls := query.get("from", "").strip():
            initial |= {"source": Source.POSITION, "calls": calls}
        if slug := query.get("note"):
            note = self.location.compiled.notes.get(slug)
            if (note and note.auction) or defines_calls(self.location.system, slug):
                initial |= {"source": Source.NOTE, "note": slug}
            else:
                self.remarks.append("That note defines no calls, so choose other boards.")
        return initial

    def clean_them(self) -> Notebook | None:
        named = self._named_opponents()
        if self.cleaned_data["them"] and named is None:
            raise forms.ValidationError("You cannot read that system now.")
        return named

    def clean_name(self) -> str:
        return "" if self.user else guest_name(self.cleaned_data["name"])

    def clean(self) -> None:
        asked = self.cleaned_data
        for name, sources in _ONLY_FOR.items():
            if asked.get("source") not in sources:
                self.errors.pop(name, None)
                asked.pop(name, None)
        if "calls" in asked:
            try:
                asked["calls"] = read_auction(asked["calls"], read_vul(asked.get("vul", "")))
            except BridgeError as error:
                self.add_error("calls", f"{error}.")

    @property
    def partner_account(self) -> User | None:
        return self.members.get(self.cleaned_data["partner"])

    def fingerprint(self) -> str:
        """The same for a valid form that is sent again, unless any choice has changed."""
        sent = {name: self.data.get(name, "") for name in self.cleaned_data}
        sent["form_key"] = sent["form_key"] or new_token()
        if upload := self.cleaned_data.get("file"):
            sent["file"] = file_digest(upload.file, "sha256").hexdigest()
            upload.seek(0)
        return repr(sent)
