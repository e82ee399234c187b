from explorer.models.history import Edit, FormerMember
from explorer.models.members import Invitation, Member, Role, ShareLink
from explorer.models.notes import (
    MAX_TEXT,
    Example,
    Note,
    Notebook,
    Shipped,
    with_lf,
    within_limit,
)

__all__ = [
    "MAX_TEXT",
    "Edit",
    "Example",
    "FormerMember",
    "Invitation",
    "Member",
    "Note",
    "Notebook",
    "Role",
    "ShareLink",
    "Shipped",
    "with_lf",
    "within_limit",
]
