"""What is stored: systems and their notes, members, history and practice."""

from explorer.models.history import Edit, FormerMember
from explorer.models.imports import ImportReport, PendingImport
from explorer.models.members import Invitation, Member, Role, ShareLink
from explorer.models.notes import (
    MAX_TEXT,
    ORDER_GAP,
    Example,
    Note,
    Notebook,
    Shipped,
    in_order,
    store_articles,
    with_lf,
    within_limit,
)
from explorer.models.practice import Attempt, RuleCard
from explorer.models.standings import Standing

__all__ = [
    "MAX_TEXT",
    "ORDER_GAP",
    "Attempt",
    "Edit",
    "Example",
    "FormerMember",
    "ImportReport",
    "Invitation",
    "Member",
    "Note",
    "Notebook",
    "PendingImport",
    "Role",
    "RuleCard",
    "ShareLink",
    "Shipped",
    "Standing",
    "in_order",
    "store_articles",
    "with_lf",
    "within_limit",
]
