"""Counts the calls of a finished board in its players' spaced repetition."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from conventions.drills.rules import digest
from conventions.together.lessons import Lesson, first_miss, right_answers
from explorer import access
from explorer.models import Attempt, Notebook, RuleCard, TableBoard
from explorer.practice import progress
from explorer.together.finished import Finished
from explorer.together.sitting import Sitting

logger = logging.getLogger(__name__)


class Answer(NamedTuple):
    user: User
    identity: str
    lesson: Lesson


@contextmanager
def _sparing_the_call() -> Iterator[None]:
    """The call that ends a board must stand, whatever goes wrong with practice."""
    try:
        yield
    except Exception:
        logger.exception("A finished board could not be counted in its players' practice.")


def _identity(board: TableBoard, turn: int) -> str:
    return digest("table", board.stamp, turn)


def _keeps_progress(user: User, notebook: Notebook) -> bool:
    """Whether the account can read the system. Only its own browser could show a share link."""
    is_readable = access.readable(user).filter(pk=notebook.pk).exists()
    return user.is_active and (is_readable or notebook.share_links.exists())


def _answers(finished: Finished) -> Iterator[Answer]:
    sitting, notebook = finished.sitting, finished.sitting.location.notebook
    for seat, place in sorted(sitting.places.items()):
        if place.user is None or not _keeps_progress(place.user, notebook):
            continue
        cards = RuleCard.objects.filter(user=place.user, notebook=notebook)
        known = set(cards.values_list("key", flat=True))
        lessons = []
        # Every easy call would otherwise become a card, and a look proves no memory.
        if known and not sitting.table.may_look:
            lessons = [
                lesson._replace(rules=[rule for rule in lesson.rules if rule.key in known])
                for lesson in right_answers(finished.marks, seat)
            ]
        # The miss comes last, so that it is the last word on a topic that was also got right.
        for lesson in [*lessons, first_miss(finished.marks, seat)]:
            if lesson and lesson.rules:
                yield Answer(place.user, _identity(finished.board, lesson.turn), lesson)


def answers_on(sitting: Sitting, board: TableBoard) -> list[Answer]:
    """What both players' calls count for, if the board is over. Call it with no lock held."""
    answers = []
    if board.is_over:
        with _sparing_the_call():
            answers = list(_answers(Finished(sitting, board)))
    return answers


def count(sitting: Sitting, answers: Sequence[Answer]) -> None:
    """Call it in the transaction that ends the board, so that it happens exactly once."""
    if not answers:
        return
    notebook, now = sitting.location.notebook, timezone.now()
    with _sparing_the_call(), transaction.atomic():
        for user, identity, lesson in answers:
            progress.record(user, notebook, identity, lesson.rules, lesson.right, now)


def counted_miss(finished: Finished) -> int | None:
    """The index of the call that was counted against this seat's player, if one was."""
    sitting = finished.sitting
    if sitting.place.user_id is None:
        return None
    turns = {_identity(finished.board, int(n)): int(n) for n in finished.board.chosen_then}
    misses = Attempt.objects.filter(
        user=sitting.place.user_id, notebook=sitting.table.notebook_id, right=False
    )
    miss = misses.filter(question__in=turns).first()
    return turns[miss.question] if miss else None
