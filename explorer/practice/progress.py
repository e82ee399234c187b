"""Spaced repetition by rule: what a player has missed, and what is due."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q
from fsrs import Card, Rating, Scheduler

from conventions.drills.rules import Rule
from conventions.drills.syllabus import rule_named
from conventions.system import System
from explorer.models import Attempt, Notebook, RuleCard
from explorer.models.practice import MAX_QUESTION, RuleCardQuerySet

RETRY = timedelta(minutes=1)
LISTED = 10
# Starts the identity of a hand of "Place the contract". Its mark is the site's judgement, so it has
# a tally of its own, apart from the answers that the notes decide.
PLACED = "placed "
_BATCH = 500  # Below every SQLite's limit on the parameters of a query.

# With one step, a miss comes back after it, and a right answer waits at least a day.
_scheduler = Scheduler(
    learning_steps=[RETRY], relearning_steps=[RETRY], maximum_interval=365, enable_fuzzing=False
)


class RuleProgress(NamedTuple):
    rule: Rule
    card: RuleCard


class Tally(NamedTuple):
    placed: int
    good: int


@dataclass(frozen=True)
class Progress:
    tally: Tally
    answered: int
    right: int
    rules: int
    due_count: int
    due: list[RuleProgress]
    upcoming: list[RuleProgress]
    weakest: list[RuleProgress]

    @property
    def share_right(self) -> float:
        return self.right / self.answered


def _review(card: RuleCard, rule: Rule, right: bool, at: datetime) -> None:
    """Counts an answer on the card, and works out when its rule is next due."""
    # Having known the old agreement says nothing about the new one.
    known = card.asked > 0 and card.fingerprint == rule.fingerprint
    card.asked += 1
    if not right:
        card.missed += 1
    # fsrs counts whole days since the last review, so daily practice would never show it a gap.
    # And just after a miss the correction was on the screen, so the rule must still come back.
    if known and right and at < card.due:
        return
    memory = Card.from_dict(card.memory) if known else Card(card.pk, due=at)
    memory, _ = _scheduler.review_card(memory, Rating.Good if right else Rating.Again, at)
    card.memory = memory.to_dict()
    card.due = memory.due
    card.relearning = not right
    card.fingerprint = rule.fingerprint


@transaction.atomic
def record(
    user: User, notebook: Notebook, identity: str, rules: Sequence[Rule], right: bool, at: datetime
) -> bool:
    """Counts an answer for or against its rules. False if this exercise was answered before."""
    if len(identity) > MAX_QUESTION:
        raise ValueError(f"An exercise's identity has at most {MAX_QUESTION} characters.")
    at = at.astimezone(UTC)
    _, is_first = Attempt.objects.get_or_create(
        user=user, notebook=notebook, question=identity, defaults={"right": right, "at": at}
    )
    if not is_first:
        return False
    # Locked in one order, so that two answers at once cannot deadlock.
    for key, rule in sorted({rule.key: rule for rule in rules}.items()):
        card, _ = RuleCard.objects.select_for_update().get_or_create(
            user=user, notebook=notebook, key=key, defaults={"due": at}
        )
        _review(card, rule, right, at)
        card.checked = notebook.revision
        card.changed = card.gone = False
        card.save()
    return True


def was_answered(user: User, notebook: Notebook, identity: str) -> bool:
    return Attempt.objects.filter(user=user, notebook=notebook, question=identity).exists()


def was_right(user: User, notebook: Notebook, identity: str) -> bool:
    """Whether the answer that counted was right."""
    return Attempt.objects.filter(
        user=user, notebook=notebook, question=identity, right=True
    ).exists()


def _cards(user: User, notebook: Notebook, system: System) -> RuleCardQuerySet:
    """The player's cards for the rules that the system has, checked against its last edit."""
    cards = RuleCard.objects.filter(user=user, notebook=notebook)
    unchecked = cards.exclude(checked=notebook.revision)
    alike: dict[tuple[bool, bool], list[int]] = defaultdict(list)
    for pk, key, fingerprint in unchecked.values_list("pk", "key", "fingerprint"):
        rule = rule_named(system, key)
        gone = rule is None
        changed = rule is not None and rule.fingerprint != fingerprint
        alike[gone, changed].append(pk)
    for (gone, changed), pks in alike.items():
        for start in range(0, len(pks), _BATCH):
            batch = unchecked.filter(pk__in=pks[start : start + _BATCH])
            batch.update(checked=notebook.revision, gone=gone, changed=changed)
    return cards.filter(gone=False)


def _with_rules(system: System, cards: Iterable[RuleCard]) -> list[RuleProgress]:
    return [RuleProgress(rule, card) for card in cards if (rule := rule_named(system, card.key))]


def due_rules(user: User, notebook: Notebook, system: System, at: datetime) -> list[Rule]:
    """The rules that are due, most pressing first."""
    due = _cards(user, notebook, system).due(at)[:LISTED]
    return [rule for rule, _ in _with_rules(system, due)]


def due_count(user: User, notebook: Notebook, system: System, at: datetime) -> int:
    return _cards(user, notebook, system).due(at).count()


def placing_tally(user: User, notebook: Notebook) -> Tally:
    hands = Attempt.objects.filter(user=user, notebook=notebook, question__startswith=PLACED)
    return Tally(**hands.aggregate(placed=Count("pk"), good=Count("pk", filter=Q(right=True))))


def progress_of(user: User, notebook: Notebook, system: System, at: datetime) -> Progress:
    cards = _cards(user, notebook, system)
    attempts = Attempt.objects.filter(user=user, notebook=notebook)
    totals = attempts.exclude(question__startswith=PLACED).aggregate(
        answered=Count("pk"), right=Count("pk", filter=Q(right=True))
    )
    return Progress(
        **totals,
        tally=placing_tally(user, notebook),
        rules=cards.count(),
        due_count=cards.due(at).count(),
        due=_with_rules(system, cards.due(at)[:LISTED]),
        upcoming=_with_rules(system, cards.upcoming(at)[:LISTED]),
        weakest=_with_rules(system, cards.weakest()[:LISTED]),
    )


@transaction.atomic
def forget(user: User, notebook: Notebook) -> None:
    Attempt.objects.filter(user=user, notebook=notebook).delete()
    RuleCard.objects.filter(user=user, notebook=notebook).delete()
