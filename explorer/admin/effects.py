"""What a change would do, as the small form and the note form show it."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from conventions.auction import Auction
from conventions.editing.effects import Effect, effect_at, effects_of
from conventions.editing.proof import situation_words
from conventions.system import Scope, System
from conventions.tables.directives import scope_in_words
from conventions.tables.effort import TooLarge
from explorer import access
from explorer.admin.drafts import Draft
from explorer.admin.forms import PreviewForm
from explorer.models import in_order
from explorer.notebooks.compiled import system_of

# How many positions to show, and for how many seconds to look for them.
FOR_A_NOTE = 12, 3.0
BESIDE_A_CALL = 4, 0.5


class Section(NamedTuple):
    effect: Effect
    place: str
    situation: str = ""


def place_words(auction: Auction) -> str:
    return f"After {Auction.of(auction.sequence)}" if auction.sequence else "Opening"


def _section(effect: Effect) -> Section:
    seats, vuls = zip(*effect.situations, strict=True)
    scope = Scope(frozenset(seats), frozenset(vuls))
    is_simple = len(effect.situations) == len(scope.seats) * len(scope.vuls) and not effect.varies
    situation = scope_in_words(scope) if is_simple else f"Dealt {situation_words(effect.auction)}"
    return Section(effect, place_words(effect.auction), situation)


def effects_context(
    before: System, after: System, auction: Auction | None = None
) -> dict[str, Any]:
    """For `admin/explorer/effects.html`. Any auction that is given comes first."""
    found, is_complete = effects_of(before, after, *(BESIDE_A_CALL if auction else FOR_A_NOTE))
    sections = [_section(effect) for effect in found]
    if auction:
        here = auction.opening_seat, auction.vul
        sections = [
            each
            for each in sections
            if each.effect.auction.sequence != auction.sequence
            or here not in each.effect.situations
        ]
        sections.insert(0, Section(effect_at(before, after, auction), place_words(auction)))
    has_relays = bool(before.enquiry_starts or after.enquiry_starts)
    return {"sections": sections, "is_complete": is_complete, "has_relays": has_relays}


def note_effects(request: HttpRequest) -> HttpResponse:
    """What saving the note form as it is now would change."""
    form = PreviewForm(request.POST, systems=access.editable(request.user))
    context: dict[str, Any]
    if not form.is_valid() or not form.cleaned_data["notebook"]:
        context = {"problems": form.errors.get("body") or ["Choose the note’s system first."]}
    else:
        typed = form.draft()
        draft = Draft(typed.notebook, typed.new)  # In full, where a preview may take short cuts.
        try:
            if problems := draft.problems():
                context = {"problems": ["Correct the note’s mistakes first.", *map(str, problems)]}
            else:
                others = [note for note in draft.stored if note.pk != draft.new.pk]
                after, _ = system_of(in_order([*others, draft.new]))
                context = effects_context(system_of(draft.stored)[0], after)
        except TooLarge as error:
            context = {"problems": [str(error)]}
    return render(request, "admin/explorer/effects.html", context)
