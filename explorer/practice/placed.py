"""A player's first try at a hand of "Place the contract". Its mark follows the verdict on show."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction

from conventions.deals.placing import Placing
from conventions.deals.trial import Trial, read_trial
from conventions.drills.place_contract import PlaceTheContract
from explorer.models import Attempt, Notebook


def count(user: User, notebook: Notebook, identity: str, placing: Placing, at: datetime) -> None:
    """Stores the try, unless the hand has been counted before."""
    marked = {"right": placing.is_good, "score": placing.trial.plain(), "at": at}
    Attempt.objects.get_or_create(user=user, notebook=notebook, question=identity, defaults=marked)


def counted(
    user: User, notebook: Notebook, identity: str, deal: PlaceTheContract
) -> Placing | None:
    """As far as it has been solved. None unless this auction is the try that was counted."""
    own = Attempt.objects.filter(user=user, notebook=notebook, question=identity)
    trial = read_trial(own.values_list("score", flat=True).first())
    return Placing(trial) if trial and trial.auction == deal.auction else None


@transaction.atomic
def keep(user: User, notebook: Notebook, identity: str, trial: Trial) -> Placing:
    """Marks the player's counted try afresh, if this trial is of it. Gives the one that stands."""
    own = Attempt.objects.filter(user=user, notebook=notebook, question=identity)
    stored = read_trial(own.select_for_update().values_list("score", flat=True).first())
    if stored is None or not stored.is_same_as(trial):
        return Placing(trial)
    if stored.solved >= trial.solved:
        return Placing(stored)
    placing = Placing(trial)
    own.update(score=trial.plain(), right=placing.is_good)
    return placing
