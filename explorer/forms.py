"""The site's own forms. The admin's are in `admin/`."""

import re
from typing import Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from conventions.board import tidy_name
from conventions.deals.review import SIDES
from conventions.errors import Unreadable
from conventions.formats import boards
from conventions.formats.encoding import decoded
from conventions.formats.imports.upload import MAX_BYTES, MAX_FILES
from conventions.notation.text import quoted
from explorer.models import Invitation, Notebook, Role, ShareLink
from explorer.models.members import new_token
from explorer.notebooks.boxes import OFF, ON, WISHES, LineBox, is_box
from explorer.notebooks.import_plans import PASTED
from explorer.notebooks.pending import Typed, as_file, text_digest
from explorer.notebooks.slugs import slug_of

_CARRIED_SALT = "review texts"


def read_id(typed: str) -> int | None:
    """The id in an address. None unless it is a number that a database could hold."""
    return int(typed) if typed.isdecimal() and len(typed) < 19 else None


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

    def typed_names(self) -> tuple[str, str] | None:
        """The name and the slug that were sent, even if they are refused. None if unusable."""
        name = self.data.get("name", "").strip()
        slug = self.data.get("slug", "").strip() or slug_of(name)
        return (name, slug) if name and (name + slug).isprintable() else None


class FreshSystemForm(NewSystemForm):
    starter = forms.BooleanField(
        label="Begin with a simple system that I can alter",
        label_suffix="",
        required=False,
        initial=True,
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda typed: Role(int(typed)))


class LinkForm(forms.Form):
    """Makes an invitation or a share link. Its key tells a form sent twice from a second form."""

    model: type[Invitation | ShareLink]
    refusal: str  # Said in place of the fields' errors.

    form_key = forms.CharField(max_length=32, required=False)

    def clean_form_key(self) -> Any:
        return self.cleaned_data["form_key"] or new_token()


class InvitationForm(LinkForm, RoleForm):
    model = Invitation
    refusal = "Choose a role for the invitation."


class ShareLinkForm(LinkForm):
    model = ShareLink
    refusal = "Say who the link is for, in up to 100 characters."
    label = forms.CharField(max_length=100, required=False, empty_value="Unnamed")


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    text = forms.Field(
        label="Paste your notes",
        required=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "class": "as-typed"}),
        help_text="From Word, a spreadsheet, an email or a text file.",
    )
    uploads = forms.Field(
        label="Or choose files, or a zip of them",
        required=False,
        widget=FilesInput,
        help_text=f"Markdown, text, BML or BBOalert. Up to {MAX_FILES} files and "
        f"{MAX_BYTES >> 20} MB unpacked.",
    )
    into = forms.RegexField(r"^[0-9]{1,18}$", required=False, widget=forms.HiddenInput)

    def clean_uploads(self) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        for upload in self.cleaned_data["uploads"] or ():
            data = upload.read()
            if files.setdefault(upload.name, data) != data:
                raise forms.ValidationError(
                    f"Two files are named “{upload.name}”. Send a zip, which keeps their folders."
                )
        return files

    def all_files(self) -> dict[str, bytes]:
        """The files, and the pasted text as one more. Raises Unreadable if there are none."""
        files, text = dict(self.cleaned_data["uploads"]), self.cleaned_data["text"] or ""
        if text.strip():
            if PASTED in files:
                files[f"{PASTED}.txt"] = files[PASTED]
            files[PASTED] = as_file(text)
        if not files:
            raise Unreadable("Paste your notes, or choose a file.")
        return files


class PreviewForm:
    """What any button of an import's preview sends.

    Beside each box, `was:NAME` holds what the page drew in it. Only the boxes that differ are
    stored, so that two tabs do not undo each other's work.
    """

    def __init__(self, data: QueryDict) -> None:
        self.data = data
        self.drawn = {n[4:]: _one_line(data[n]) for n in data if n.startswith("was:")}
        self.sent = {name: _one_line(data.get(name, "")) for name in self.drawn}
        # The button that was pressed, and what it is about.
        self.action, _, self.subject = str(data.get("do", "")).partition(" ")

    def changed(self) -> dict[str, str]:
        changed: dict[str, str] = {}
        for name, text in self.sent.items():
            if text == self.drawn[name]:
                continue
            if name.startswith("one-of:"):  # Radio buttons, whose values name the options' boxes.
                changed |= {self.drawn[name]: OFF, text: ON}
            else:
                changed[name] = text
        if self.action == "answer":
            box, _, offer = self.subject.partition(" ")
            changed[box] = _one_line(offer)
        return {name: text for name, text in changed.items() if is_box(name) and name.isprintable()}

    def typed(self) -> Typed:
        text, before = self.data.get("text"), self.data.get("text-before", "")
        is_edited = text is not None and text_digest(text) != before
        return Typed(
            self.changed(), self.data.get("digest", ""), text if is_edited else None, before
        )

    def shown(self) -> dict[str, str]:
        """The last choices as they stand on the page, and the system that it previewed."""
        wishes = {name: text for name, text in self.sent.items() if name in WISHES}
        return wishes | {"into": self.drawn.get("into", "")}

    def place(self) -> dict[str, str]:
        """The tab, page and position to show next: those that a button names, or else the same."""
        query = QueryDict(self.subject if self.action == "show" else self.data.get("here", ""))
        return {name: str(query[name]) for name in ("tab", "page", "at") if query.get(name)}

    def anchor(self) -> str:
        """Where the next page starts, so that a phone shows what the button has done."""
        if self.action == "answer":
            place = LineBox.AUCTION.place_of(self.subject.partition(" ")[0])
            return f"#line-{place.line}" if place else ""
        if self.action == "update" and self.subject.isdecimal():
            return f"#line-{self.subject}"
        return "#tabs" if self.action in ("show", "unmend") or self.subject == "tab" else ""


def _one_line(text: object) -> str:
    """A mended line must stay one line, and PostgreSQL cannot store a NUL."""
    return re.sub(r"[\r\n]+", " ", str(text).replace("\0", "").strip("\r\n"))


class ReviewForm:
    """What a review's pages send. The file is not stored: it travels, signed, from page to page.

    This is no Django form, since each fault refuses the whole review. Raises BridgeError.
    """

    def __init__(self, data: QueryDict, upload: "UploadedFile[bytes] | None") -> None:
        self.texts = self._read_texts(data, upload)
        # One menu offers both the sides and, after a prefix, the names.
        self.seats, _, chosen = data.get("seats", "NS").partition(":")
        self.player = tidy_name(data.get("player", "")) or chosen
        self.verdict = data.get("show", "")
        self.page = data.get("page")

    @staticmethod
    def _read_texts(data: QueryDict, upload: "UploadedFile[bytes] | None") -> dict[str, str]:
        """The file and the pasted text, each under the words that name it."""
        if carried := data.get("carried"):
            try:
                return dict(signing.loads(carried, salt=_CARRIED_SALT))
            except signing.BadSignature:
                raise Unreadable("This page is out of date. Choose the file again.") from None
        texts = {}
        if upload:
            boards.check_size(upload.size or 0)
            texts["the file"] = decoded(upload.read(), upload.name or "")
        pasted = data.get("text", "")
        if pasted.strip():
            texts["the pasted text"] = pasted
        if not texts:
            raise Unreadable("Choose a file, or paste some boards.")
        return texts

    def check_side(self) -> None:
        if not self.player and self.seats not in SIDES:
            raise Unreadable(f"{quoted(self.seats)} is not a side: choose N–S or E–W.")

    def carried(self) -> str:
        """The texts, as the next page will send them back."""
        return signing.dumps(self.texts, salt=_CARRIED_SALT, compress=True)
