"""Joining a system, changing who belongs to it, and the links that end with an owner's place."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from explorer import access
from explorer.locks import one_editor
from explorer.models import Invitation, Member, Notebook, Role, ShareLink

AnyLink = Invitation | ShareLink


def working_admins() -> QuerySet[User]:
    """The site's admins who can sign in."""
    admins = User.objects.filter(is_superuser=True, is_active=True)
    return admins.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def active_owners() -> QuerySet[Member]:
    return Member.objects.filter(role=Role.OWNER, user__is_active=True)


@one_editor()
def accept(invitation: Invitation, user: User) -> bool:
    """Makes the user a member, saving them if new. False if the invitation has just been used."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        return False
    if user.pk is None:
        user.save()
    member, _ = Member.objects.get_or_create(
        notebook=invitation.notebook, user=user, defaults={"role": invitation.role}
    )
    member.role = max(member.role, invitation.role)
    member.save()
    return True


def mark_changes_seen(member: Member, until: datetime) -> None:
    """Moves the member's mark in "What changed" forward."""
    if until > member.seen_changes:
        Member.objects.filter(pk=member.pk).update(seen_changes=until)


@one_editor()
def add_link(model: type[AnyLink], notebook: Notebook, sender: User, **fields: Any) -> bool:
    """Makes a link, unless the same form has already. False if the sender is no longer an owner."""
    if not access.owned(sender).filter(pk=notebook.pk).exists():
        return False
    model.objects.get_or_create(notebook=notebook, sender=sender, **fields)
    return True


@one_editor()
def revoke_link(link: AnyLink) -> None:
    link.delete()


def _owned_by(user_id: int) -> set[int]:
    """The ids of the systems that the account owns as it is now stored, if it still is."""
    user = User.objects.filter(pk=user_id).first()
    return set(access.owned(user).values_list("pk", flat=True)) if user else set()


def _links_known_to(user: User, systems: Iterable[int]) -> list[AnyLink]:
    """The working links to these systems that the user is shown as their owner."""
    invitations = Invitation.objects.live(timezone.now()).filter(notebook__in=systems)
    shares = ShareLink.objects.filter(notebook__in=systems)
    return [*invitations.known_to(user), *shares.known_to(user)]


def _revoke(links: list[AnyLink]) -> list[str]:
    """Deletes the links, and returns a sentence about each."""
    for link in links:
        link.delete()
    return [f"The {link} no longer works." for link in links]


@contextmanager
def ending_lapsed_links(users: QuerySet[User]) -> Iterator[list[str]]:
    """Revokes these users' links to each system that the block stops them owning.

    The list then holds a sentence about each.
    """
    owned = {user: _owned_by(user.pk) for user in users.all()}
    revoked: list[str] = []
    yield revoked
    for user, before in owned.items():
        lost = before - _owned_by(user.pk)
        revoked += _revoke(_links_known_to(user, lost))


def links_ending(member: Member, role: Role | None) -> list[AnyLink]:
    """What `change_role` would revoke. Raises ValidationError rather than leave no owner."""
    if member.role != Role.OWNER or role == Role.OWNER:
        return []
    if not active_owners().filter(notebook=member.notebook_id).exclude(pk=member.pk).exists():
        raise ValidationError("A system needs an owner. Make someone else an owner first.")
    return _links_known_to(member.user, [member.notebook_id])


def change_role(member: Member, role: Role | None) -> list[str]:
    """Sets the role, or for None removes the member. Returns a sentence about each link it ends.

    Fetch the member and call this under one `one_editor`, or two owners could remove each other.
    """
    revoked = _revoke(links_ending(member, role))
    if role is None:
        member.delete()
    else:
        member.role = role
        member.save(update_fields=["role"])
    return revoked


def owned_only_by(users: Iterable[User]) -> QuerySet[Notebook]:
    """The systems that would have no active owner without these users."""
    theirs = Member.objects.filter(role=Role.OWNER, user__in=users).values("notebook")
    others = active_owners().exclude(user__in=users).values("notebook")
    return Notebook.objects.filter(pk__in=theirs).exclude(pk__in=others)
