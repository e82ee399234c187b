"""Joining a system, and changing who belongs to it."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from explorer.models import Invitation, Member, Notebook, Role


@transaction.atomic
def accept(invitation: Invitation, user: User) -> bool:
    """Saves the user if new. False, with nothing saved, if someone has just used the invitation."""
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


@transaction.atomic
def change_role(member: Member, role: Role | None) -> None:
    """None removes the member. Raises ValidationError rather than leave the system ownerless."""
    # The lock stops two owners from each removing the other.
    notebook = Notebook.objects.select_for_update().get(pk=member.notebook_id)
    owners = set(notebook.members.filter(role=Role.OWNER).values_list("pk", flat=True))
    if role != Role.OWNER:
        if owners == {member.pk}:
            raise ValidationError("A system needs an owner. Make someone else an owner first.")
        notebook.invitations.filter(sender=member.user_id).delete()
    if role is None:
        member.delete()
    else:
        Member.objects.filter(pk=member.pk).update(role=role)
