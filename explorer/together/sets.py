"""Deals the set that a form asks for."""

from datetime import timedelta

import numpy as np
from django.contrib.auth.models import User
from django.utils import timezone
from numpy.random import Generator

from conventions.deals.dealing import NoFit
from conventions.drills.rules import Rule
from conventions.formats.boards import check_size, read_boards
from conventions.formats.encoding import decoded
from conventions.notation import read_auction
from conventions.system import System
from conventions.together import dealing
from conventions.together.aiming import OUR_RELAY, boards_for_note, boards_for_rules
from conventions.together.dealing import BoardSet
from conventions.together.files import Side, boards_in_file
from conventions.together.positions import boards_from
from explorer.location import Location
from explorer.models.tables import MOST_BOARDS
from explorer.notebooks.compiled import compiled
from explorer.practice.progress import due_rules
from explorer.together.choices import THE_SYSTEM, Source, TableForm

# A miss falls due a minute later, and a set may be bid over days.
SOON = timedelta(hours=12)


def _for_note(form: TableForm, them: System | None, rng: Generator) -> BoardSet:
    location, slug = form.location, form.cleaned_data["note"]
    if slug == OUR_RELAY and location.system.enquiry_starts:
        title, pinned = "Our relay", ""
    else:
        note = location.compiled.notes[slug]
        title, pinned = note.title, note.auction
    count = form.cleaned_data["count"]
    return boards_for_note(location.system, slug, title, read_auction(pinned), count, rng, them)


def _due_for(user: User, location: Location) -> list[Rule]:
    return due_rules(user, location.notebook, location.system, timezone.now() + SOON)


def _for_rules(form: TableForm, them: System | None, rng: Generator) -> BoardSet:
    """What it says, and whether it refuses, never depends on partner's history."""
    assert form.user is not None
    location, partner = form.location, form.partner_account
    own = _due_for(form.user, location)
    if not own and partner is None:
        raise NoFit("You have no rules due just now. Choose other boards.")
    partners = _due_for(partner, location) if partner else None
    found = boards_for_rules(location.system, own, partners, form.cleaned_data["count"], rng, them)
    if own:
        return found
    nothing_due = "You have no rules due just now, so your calls are from all over the notes."
    return found._replace(remarks=(nothing_due, *found.remarks))


def _in_file(form: TableForm, rng: Generator) -> BoardSet:
    asked = form.cleaned_data
    upload = asked["file"]
    check_size(upload.size)
    played = read_boards(decoded(upload.read(), upload.name))
    return boards_in_file(
        played, upload.name, Side(asked["side"]), asked["first"], MOST_BOARDS, rng
    )


def _dealt(form: TableForm) -> BoardSet:
    asked, system = form.cleaned_data, form.location.system
    them = compiled(asked["them"]).system if asked["them"] else None
    rng = np.random.default_rng()  # Seeded by the operating system, so no player can repeat it.
    match Source(asked["source"]):
        case Source.RANDOM if them:
            return dealing.random_boards(asked["count"], rng)
        case Source.RANDOM:
            return dealing.our_boards(system, asked["count"], rng)
        case Source.SLAM:
            return dealing.slam_boards(asked["count"], rng)
        case Source.POSITION:
            keeps_vul = bool(asked["vul"])
            return boards_from(
                system, asked["calls"], asked["count"], rng, them, keeps_vul=keeps_vul
            )
        case Source.NOTE:
            return _for_note(form, them, rng)
        case Source.DUE:
            return _for_rules(form, them, rng)
        case Source.FILE:
            return _in_file(form, rng)


def deal_set(form: TableForm) -> BoardSet:
    """The form must be valid. Raises BridgeError."""
    asked, dealt = form.cleaned_data, _dealt(form)
    is_any_deal = asked["source"] in (Source.RANDOM, Source.SLAM, Source.FILE)
    if is_any_deal and asked["partner"] == THE_SYSTEM:
        return dealt._replace(caveats=dealing.too_few_openings(form.location.system))
    return dealt
