"""The players' comments on a finished board."""

from django.db import transaction

from conventions.errors import BridgeError
from explorer.models import TableBoard, TableComment
from explorer.models.notes import with_lf
from explorer.models.tables import MAX_COMMENT
from explorer.together.sitting import Sitting

MOST_COMMENTS = 20  # By one player on one board.
_KEY_LENGTH, _QUOTED = 32, 20


class CommentRefused(BridgeError):
    """Its message is a whole sentence, for the player."""


def _checked(typed: str) -> str:
    text = with_lf(typed).strip()
    if not text:
        raise CommentRefused("Type a comment first.")
    if len(text) > MAX_COMMENT:
        raise CommentRefused(
            f"A comment has at most {MAX_COMMENT:,} characters, and this has {len(text):,}. "
            "Shorten it, or send it in parts."
        )
    if "\0" in text:
        before = text.partition("\0")[0][-_QUOTED:]
        place = f"after “{before}”" if before else "at its start"
        raise CommentRefused(f"This comment has an invisible NUL character {place}. Delete that.")
    return text


def add_comment(sitting: Sitting, board: TableBoard, typed: str, form_key: str) -> None:
    """Does nothing if this form has sent this text before. Raises CommentRefused."""
    if not board.is_over:
        raise CommentRefused("You can comment on a board once its auction is over.")
    text, key = _checked(typed), "".join(filter(str.isprintable, form_key[:_KEY_LENGTH]))
    own = TableComment.objects.filter(board=board, author=sitting.place)
    with transaction.atomic():
        if not sitting.table.touch() or own.filter(form_key=key, text=text).exists():
            return
        if own.count() >= MOST_COMMENTS:
            raise CommentRefused(
                f"You have {MOST_COMMENTS} comments on this board, which is the most. "
                "Delete one to make room."
            )
        TableComment.objects.create(board=board, author=sitting.place, text=text, form_key=key)


@transaction.atomic
def delete_comment(sitting: Sitting, board: TableBoard, pk: int) -> None:
    """Does nothing unless it is the player's own."""
    sitting.table.touch()
    board.comments.filter(pk=pk, author=sitting.place).delete()
