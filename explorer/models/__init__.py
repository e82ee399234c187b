"""What is stored: systems and their notes, members, history, practice and tables."""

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
from explorer.models.tables import BiddingTable, TableBoard, TableComment, TableSeat

__all__ = [
    "MAX_TEXT",
    "ORDER_GAP",
    "Attempt",
    "BiddingTable",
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
    "TableBoard",
    "TableComment",
    "TableSeat",
    "in_order",
    "store_articles",
    "with_lf",
    "within_limit",
]
