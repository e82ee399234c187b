"""The small form for one meaning of one call. It shows no table syntax."""

import hashlib
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.forms import BoundField

from conventions.call import CALL, SUITS, Call
from conventions.editing.edit import Wish, objection_to, rivals
from conventions.editing.meaning import COUNTS, Meaning, Span, Subject, clean_words
from conventions.editing.scopes import seat_choices, usual_scope, vulnerability_choices
from conventions.editing.written import rows_for, sense, wording_of
from conventions.system import Position, Row, Scope
from conventions.system.agreement import Force
from conventions.tables import WrittenSystem
from conventions.wording import capitalised
from explorer.admin.forms import LinesField

MOST_WORDS = 2000  # Characters.
MOST_STRENGTH = 40
_LAST = "last"
_FORCES = {
    "": "Nothing agreed",
    Force.FORCING.value: "Forcing for one round",
    Force.GAME_FORCING.value: "Forcing to game",
    Force.INVITATIONAL.value: "Invitational",
    Force.TO_PLAY.value: "To play: partner passes",
}
_BASES = {"rule": "The whole rule", "promise": "Only a promise"}
_COUNT_NAMES = dict(zip(COUNTS, ("High-card points", "Points, with distribution"), strict=True))


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _number(label: str, most: int) -> forms.IntegerField:
    wrong = f"{label}: type a whole number from 0 to {most}, or leave it empty."
    return forms.IntegerField(
        required=False,
        min_value=0,
        max_value=most,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
        widget=forms.TextInput({"inputmode": "numeric", "aria-label": label}),
    )


class CallForm(forms.Form):
    """Adds a meaning at a position or, given one of its rows, changes that.

    It has no radio buttons, and no two boxes share a name, as `typed.js` requires.
    """

    opened = forms.CharField(widget=forms.HiddenInput, required=False)  # What was typed over.
    typist = forms.CharField(widget=forms.HiddenInput, required=False)  # See `rescue.py`.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)  # The cautions last shown.

    call = forms.TypedChoiceField(coerce=CALL.__getitem__)
    words = LinesField(required=False, widget=forms.Textarea({"rows": 2}))
    alert = forms.BooleanField(required=False)
    force = forms.ChoiceField(choices=_FORCES, required=False)
    count = forms.ChoiceField(choices=_COUNT_NAMES, widget=forms.Select({"aria-label": "Count"}))
    balanced = forms.BooleanField(required=False)
    takes_any = forms.BooleanField(required=False)
    basis = forms.ChoiceField(choices=_BASES)

    def __init__(
        self, data: Any, system: WrittenSystem, position: Position, old: Row | None, **initial: Any
    ) -> None:
        super().__init__(data, initial=initial)
        # A form is a reference cycle, so it would keep this revision long after it is replaced.
        self.position: Position = weakref.proxy(position)
        self.old = old
        self.was = wording_of(system, position, old).meaning() if old else Meaning()
        self.rivals = rivals(position, old)
        self._add_calls()
        self._add_figures()
        self._add_places()
        if old is None:
            self._add_scopes()
        self.initial.update(self._values(), opened=self.fingerprint)
        for field in self.fields.values():
            # On Back, a browser would put its old values beside the new page's `opened`.
            field.widget.attrs["autocomplete"] = "off"

    @property
    def fingerprint(self) -> str:
        """Of all that the call being changed now means. Empty when adding one."""
        if self.old is None:
            return ""
        rows = rows_for(self.position, self.old.reading.call)
        return digest(
            [(sense(r.reading), sorted(r.scope.seats), sorted(r.scope.vuls)) for r in rows]
        )

    def _add_calls(self) -> None:
        def name(call: Call) -> str:
            words = {"X": "Double", "XX": "Redouble"}.get(call.slug, str(call))
            return f"{words} (has a meaning)" if self.position.option(call) else words

        legal = self.position.auction.legal_calls()
        if self.old:
            legal = [self.old.reading.call]
            self.fields["call"].widget = forms.HiddenInput()
        free = [(call.slug, name(call)) for call in legal if not objection_to(self.position, call)]
        field: Any = self.fields["call"]
        field.choices = [("", "Choose…"), *free]
        field.error_messages |= dict.fromkeys(
            ("required", "invalid_choice"), "Choose one of the calls that can be given a meaning."
        )

    def _add_figures(self) -> None:
        subjects = {"strength": "Points", **{s.plural: s.plural.capitalize() for s in SUITS}}
        for name, label in subjects.items():
            most = MOST_STRENGTH if name == "strength" else 13
            self.fields[f"{name}_low"] = _number(f"{label}, at least", most)
            self.fields[f"{name}_high"] = _number(f"{label}, at most", most)
        for clause in self.was.kept:
            box = forms.BooleanField(required=False, label=capitalised(clause.words))
            self.fields[f"drop_{digest(clause.words)}"] = box

    def _add_places(self) -> None:
        places = [("", "Where it is now" if self.old else "Choose for me")]
        places += [(digest(rival.key), f"Before {rival.name}"[:80]) for rival in self.rivals]
        self.fields["place"] = forms.ChoiceField(
            choices=[*places, (_LAST, "Last")],
            required=False,
            error_messages={"invalid_choice": "The calls here have changed. Choose again."},
        )

    def _add_scopes(self) -> None:
        usual = usual_scope(self.position)
        self.seats = seat_choices(self.position.auction, usual)
        self.vuls = vulnerability_choices(self.position.auction, usual)
        self._add_choice("seats", self.seats, usual.seats)
        self._add_choice("vuls", self.vuls, usual.vuls)

    def _add_choice(self, name: str, choices: Mapping[str, object], start: object) -> None:
        self.initial[name] = usual = next(words for words, each in choices.items() if each == start)
        # A form that was opened to change a row, which has gone since, sends no such choice.
        self.fields[name] = forms.TypedChoiceField(
            choices=[(words, words) for words in choices], required=False, empty_value=usual
        )

    def _values(self) -> dict[str, Any]:
        was = self.was
        values: dict[str, Any] = {
            "words": was.words,
            "alert": was.alert,
            "force": was.force and was.force.value,
            "count": next((count for count in COUNTS if count in was.figures), COUNTS[0]),
            "balanced": was.balanced,
            "takes_any": was.takes_any,
            "basis": "promise" if was.is_promise else "rule",
        }
        for subject, (low, high) in was.figures.items():
            name = "strength" if isinstance(subject, str) else subject.plural
            values |= {f"{name}_low": low or None, f"{name}_high": high}
        return values

    def lengths(self) -> Iterator[tuple[str, BoundField, BoundField]]:
        for suit in SUITS:
            yield suit.symbol, self[f"{suit.plural}_low"], self[f"{suit.plural}_high"]

    def kept(self) -> list[BoundField]:
        """A box to drop each part of the condition that the form has no other box for."""
        return [self[name] for name in self.fields if name.startswith("drop_")]

    def clean_words(self) -> str:
        typed: str = self.cleaned_data["words"]
        if typed == self.was.words:
            return typed
        if len(typed) > max(MOST_WORDS, len(self.was.words)):
            raise forms.ValidationError(f"Use at most {MOST_WORDS:,} characters for the words.")
        return clean_words(typed)

    def _figures(self) -> dict[Subject, Span]:
        typed, figures = self.cleaned_data, {}
        subjects: dict[str, Subject] = {"strength": typed["count"], **{s.plural: s for s in SUITS}}
        for name, subject in subjects.items():
            span = Span(typed[f"{name}_low"] or 0, typed[f"{name}_high"])
            if span.high is not None and span.high < span.low:
                noun = "points" if name == "strength" else name
                raise forms.ValidationError(
                    f"No hand has at least {span.low} and at most {span.high} {noun}."
                )
            if span != (0, None):
                figures[subject] = span
        return figures

    def _meaning(self) -> Meaning:
        typed, figures = self.cleaned_data, self._figures()
        kept = tuple(each for each in self.was.kept if not typed[f"drop_{digest(each.words)}"])
        has_terms = bool(figures or typed["balanced"] or kept)
        if typed["takes_any"] and has_terms:
            raise forms.ValidationError(
                "A call for any other hand has no figures. Untick that box, or clear the figures."
            )
        if not (has_terms or typed["takes_any"] or typed["words"] or typed["force"]):
            raise forms.ValidationError("Say what the call means, in words or in figures.")
        return Meaning(
            typed["words"],
            typed["alert"],
            Force(typed["force"]) if typed["force"] else None,
            figures,
            typed["balanced"],
            kept,
            is_promise=has_terms and typed["basis"] == "promise",
            takes_any=typed["takes_any"],
        )

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        places = [*(digest(rival.key) for rival in self.rivals), _LAST]
        place = places.index(typed["place"]) if typed["place"] else None
        if self.old:
            replacing = rows_for(self.position, typed["call"]).index(self.old)
            scope = self.old.scope
        else:
            replacing, scope = None, Scope(self.seats[typed["seats"]], self.vuls[typed["vuls"]])
        auction = self.position.auction
        self.wish = Wish(auction, typed["call"], self._meaning(), replacing, scope, place)

    def show(self, **values: str) -> None:
        """Changes what the form holds when it comes back."""
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            data[name] = value
        self.data = data
