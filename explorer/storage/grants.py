"""Keeps a restore from letting in anyone who has been shut out since the backup."""

from collections.abc import Iterator
from datetime import UTC, datetime

from django.contrib.auth.models import User

from explorer.models import FormerMember, Invitation, Member, Notebook, ShareLink, Standing
from explorer.models.members import Role
from explorer.models.standings import Grant, Terms, key_of, system_key, terms_of
from explorer.notebooks import membership

Standings = dict[str, Standing]

# For what has not changed since release 0.1.0, which kept no standings.
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)

_STAYS = {
    "is_active": "stays inactive",
    "is_superuser": "is not made an admin again",
    "password": "keeps its latest password",
    "public": "stays private",
}


def _grants() -> Iterator[Grant]:
    """Every stored grant. Accounts come last, since deleting one takes other grants with it."""
    yield from Notebook.objects.all()
    yield from ShareLink.objects.select_related("notebook")
    yield from Invitation.objects.select_related("notebook")
    yield from Member.objects.select_related("notebook", "user")
    yield from FormerMember.objects.select_related("deletion", "user")
    yield from User.objects.all()


def standings() -> Standings:
    """The last word on every grant that this database has known."""
    undated = [Standing(key_of(grant), terms_of(grant), _UNDATED) for grant in _grants()]
    return {standing.key: standing for standing in (*undated, *Standing.objects.all())}


def _name(grant: Grant) -> str:
    if isinstance(grant, User):
        return f"The account {grant}"
    if isinstance(grant, Notebook):
        return f"The system {grant}"
    if isinstance(grant, Member):
        return f"{grant.user}’s place in {grant.notebook}"
    if isinstance(grant, FormerMember):
        return f"{grant.user}’s place in the deleted system {grant.deletion.version}"
    return f"The {grant}"


def _would_be_known(grant: Grant, latest: Standings) -> bool:
    """Whether an undated grant can only be missing because somebody took it away."""
    if isinstance(grant, User):
        return True
    if isinstance(grant, Notebook | FormerMember):
        return False
    return system_key(grant.notebook_id) in latest


def _narrow(grant: Grant, terms: Terms | None) -> Iterator[str]:
    """Lets the grant give no more than these terms, and says what that changed."""
    if terms is None:
        yield f"{_name(grant)} is left out."
        grant.delete()
        return
    for field, restored in terms_of(grant).items():
        allowed = terms[field] if field == "password" else min(terms[field], restored)
        if allowed != restored:
            setattr(grant, field, allowed)
            grant.save()
            stays = f"stays {Role(allowed).label.lower()}" if field == "role" else _STAYS[field]
            yield f"{_name(grant)} {stays}."


def _narrow_all(restored: Standings, latest: Standings) -> Iterator[str]:
    for grant in list(_grants()):
        then = restored[key_of(grant)]
        if then.changed == _UNDATED and _would_be_known(grant, latest):
            latest.setdefault(then.key, Standing(then.key, None, _UNDATED))
        now = latest.get(then.key)
        if now and now.changed >= then.changed:  # Otherwise the backup is the later of the two.
            yield from _narrow(grant, now.terms)


def _is_same_site(latest: Standings) -> bool:
    accounts = [key_of(user) for user in User.objects.all()]
    return not accounts or any(key in latest for key in accounts)


def hold_back(latest: Standings) -> list[str]:
    """Narrows the restored rows to the `standings` from before the restore. Says what it did."""
    if not _is_same_site(latest):
        return []
    restored = standings()
    with membership.ending_lapsed_links(User.objects.all()) as revoked:
        held_back = list(_narrow_all(restored, latest))
    # What this backup knows nothing of may be in the next one that is restored.
    oldest_first = sorted([*restored.values(), *latest.values()], key=lambda each: each.changed)
    Standing.objects.all().delete()
    Standing.objects.bulk_create({standing.key: standing for standing in oldest_first}.values())
    return held_back + revoked
