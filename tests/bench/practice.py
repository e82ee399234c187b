"""The next question, for a signed-in player with a long history."""

import statistics
from datetime import timedelta

import numpy as np
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from conventions.drills.relay_rules import relay_rules
from conventions.drills.syllabus import note_targets, rules_behind
from conventions.relay.topics import Topic
from explorer.models import Attempt, Notebook
from explorer.notebooks.compiled import compiled
from explorer.practice import progress
from tests.bench.tools import report, serving, spread, timed

ANSWERS = 100_000


def with_history(user, notebook):
    """Every rule of the system was missed yesterday, among many other answers."""
    pages, then = compiled(notebook), timezone.now() - timedelta(days=1)
    rng = np.random.default_rng(0)
    targets = [each for note in pages.notes for each in note_targets(pages.system, note, rng)[:40]]
    for number, target in enumerate(targets):
        progress.record(
            user, notebook, f"r{number}", rules_behind(pages.system, target), False, then
        )
    Attempt.objects.bulk_create(
        Attempt(user=user, notebook=notebook, question=str(n), right=True, at=then)
        for n in range(ANSWERS)
    )


def run(options):
    with serving() as server:
        client, user = Client(), User.objects.create_user("learner")
        client.force_login(user)
        for slug in ("strong-club", "wbridge5"):
            with_history(user, Notebook.objects.get(slug=slug))
        notebook = Notebook.objects.get(slug="strong-club")
        visitor = server.visitor()
        visitor.cookies = client.cookies

        def times(slug, query, count=100):
            path = f"/s/{slug}/practice/next/?{query}"
            visitor.get(path)
            return [timed(visitor.get, path) for _ in range(count)]

        for slug, drills in (
            ("strong-club", "relay read place meaning due"),
            ("wbridge5", "bid meaning due"),
        ):
            for drill in drills.split():
                report(
                    f"Next question in {slug}: {drill}",
                    spread(times(slug, f"drill={drill}")),
                    "50 ms",
                )
        report("  the relay, dealt evenly", spread(times("strong-club", "drill=relay&hands=even")))
        rules = relay_rules(compiled(notebook).system)
        topics = set(Topic).union(*(each.relay.definition.tags for each in rules.relays))
        topics = [topic for topic in topics if rules.targets(topic) or rules.rare_hand_for(topic)]
        medians = {
            topic: statistics.median(times("strong-club", f"rule={topic}", 15)) for topic in topics
        }
        slowest = max(medians, key=medians.get)
        report(
            f"  the slowest relay rule ({slowest})", f"median {medians[slowest]:.1f} ms", "50 ms"
        )
