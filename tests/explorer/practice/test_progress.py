from datetime import UTC, datetime, timedelta, timezone

import pytest

from conventions.drills.syllabus import rule_named
from explorer.models import Attempt, Edit, Notebook, Role, RuleCard
from explorer.notebooks import history, recovery
from explorer.notebooks.compiled import compiled
from explorer.notebooks.versions import record_of
from explorer.practice import progress
from tests.editing import signed_in
from tests.factories import NotebookFactory, NoteFactory, UserFactory
from tests.pages import text_of

URL = "/s/ours/practice/progress/"
NOON = datetime(2024, 5, 1, 12, tzinfo=UTC)
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
ROWS = "1N = Balanced\n  2C = Stayman\n  2D = Hearts\n  2H = Spades"
STAYMAN, HEARTS, SPADES = "none 1N 2C", "none 1N 2D", "none 1N 2H"


class Player:
    def __init__(self, notebook, role=Role.READER, **traits):
        self.client = signed_in(notebook, role, **traits)
        self.user, self.notebook_id, self.asked = self.client.member.user, notebook.pk, 0

    @property
    def standing(self):
        notebook = Notebook.objects.get(pk=self.notebook_id)
        return self.user, notebook, compiled(notebook).system

    def answers(self, key, right, at=NOON, question=None):
        user, notebook, system = self.standing
        self.asked += 1
        rules = [rule_named(system, key)]
        return progress.record(user, notebook, question or str(self.asked), rules, right, at)

    def due(self, at):
        keys = [rule.key for rule in progress.due_rules(*self.standing, at)]
        assert progress.due_count(*self.standing, at) == len(keys)
        return keys


def rewrite(notebook, rows):
    notebook.notes.update(body=f"```bids\n{rows}\n```")


@pytest.fixture
def ours(db):
    notebook = NoteFactory(notebook__slug="ours").notebook
    rewrite(notebook, ROWS)
    return notebook


@pytest.fixture
def ann(ours):
    return Player(ours)


def test_a_miss_comes_back_in_a_minute_and_a_right_answer_another_day(ann):
    ann.answers(STAYMAN, False, NOON.astimezone(timezone(timedelta(hours=2))))
    ann.answers(HEARTS, True)
    assert ann.due(NOON) == []
    assert ann.due(NOON + MINUTE) == ann.due(NOON + DAY / 2) == [STAYMAN]
    assert ann.due(NOON + 9 * DAY) == [STAYMAN, HEARTS]


def test_a_miss_is_made_good_only_once_it_has_come_back(ann):
    ann.answers(STAYMAN, False)
    ann.answers(STAYMAN, True, NOON + MINUTE / 10)
    assert ann.due(NOON + MINUTE) == [STAYMAN]
    ann.answers(STAYMAN, True, NOON + MINUTE)
    assert ann.due(NOON + DAY / 2) == []
    ann.answers(STAYMAN, False, NOON + DAY)
    assert ann.due(NOON + DAY + MINUTE) == [STAYMAN]


@pytest.mark.parametrize("hours", [6, 23, 25])
def test_frequent_practice_lets_the_interval_grow(ann, hours):
    times = [NOON + timedelta(hours=at) for at in range(0, 30 * 24, hours)]
    for at in times:
        ann.answers(STAYMAN, True, at)
    assert RuleCard.objects.get().asked == len(times)
    assert ann.due(times[-1] + 14 * DAY) == []


def test_a_right_answer_before_the_rule_is_due_does_not_put_it_off(ann):
    ann.answers(STAYMAN, True)
    due = RuleCard.objects.get().due
    ann.answers(STAYMAN, True, due - MINUTE)
    assert ann.due(due) == [STAYMAN]


def test_a_question_counts_once_for_each_player(ann, ours):
    assert ann.answers(STAYMAN, False, question="q")
    assert not ann.answers(STAYMAN, True, question="q")
    assert list(RuleCard.objects.values_list("asked", "missed")) == [(1, 1)]
    assert Player(ours).answers(STAYMAN, True, question="q")
    with pytest.raises(ValueError, match="64"):
        ann.answers(STAYMAN, True, question="q" * 65)


def test_edits_come_first_then_misses_then_reviews(ann, ours):
    ann.answers(SPADES, True, NOON - 30 * DAY)
    ann.answers(HEARTS, False, NOON - DAY)
    ann.answers(STAYMAN, True)
    rewrite(ours, ROWS.replace("Stayman", "Puppet"))
    assert ann.due(NOON) == [STAYMAN, HEARTS, SPADES]
    assert "Changed Edited since" in text_of(ann.client.get(URL))
    ann.answers(STAYMAN, True)
    assert ann.due(NOON) == [HEARTS, SPADES]


def test_an_edit_that_is_undone_leaves_nothing_due(ann, ours):
    ann.answers(STAYMAN, True)
    rewrite(ours, ROWS.replace("Stayman", "Puppet"))
    assert ann.due(NOON) == [STAYMAN]
    rewrite(ours, ROWS)
    assert ann.due(NOON) == []


def test_a_removed_rule_is_hidden_until_it_returns(ann, ours):
    ann.answers(STAYMAN, False)
    rewrite(ours, "1N = Balanced")
    assert ann.due(NOON + DAY) == []
    rewrite(ours, ROWS)
    assert ann.due(NOON + DAY) == [STAYMAN]


def test_rules_are_checked_once_per_revision(ann, ours, monkeypatch):
    ann.answers(STAYMAN, True)
    looked_up = []
    monkeypatch.setattr(progress, "rule_named", lambda _, key: looked_up.append(key))
    ann.due(NOON)
    assert looked_up == []
    ours.save()
    ann.due(NOON)
    ann.due(NOON)
    assert looked_up == [STAYMAN]


def test_history_comes_back_with_a_recovered_system(ann, ours):
    ann.answers(STAYMAN, False)
    history.delete([ours], None)
    deletion = Edit.objects.first()
    recovery.recover(deletion, record_of(deletion.before), UserFactory(admin=True))
    assert ann.due(NOON + MINUTE) == [STAYMAN]


def test_the_chart_ranks_rules_by_share_missed(ann):
    for key, results in {STAYMAN: [0, 0, 1, 1, 1], HEARTS: [0, 1], SPADES: [1]}.items():
        for right in results:
            ann.answers(key, bool(right))
    page = ann.client.get(URL)
    assert [line.title for line in page.context["weakest"]] == ["1NT-2♦", "1NT-2♣"]
    for words in ("50% missed, 1 of 2", "40% missed, 2 of 5", "answers8", "rules met3"):
        assert words in text_of(page)
    for link in ("auction/1N-2C/", "practice/next/?rule=none+1N+2C", "practice/next/?drill=due"):
        assert f'href="/s/ours/{link}"' in page.text


def test_a_relay_topic_goes_by_its_note(strong_club):
    ann, url = Player(strong_club), "/s/strong-club/practice/progress/"
    ann.answers("reverser", False)
    strong_club.notes.filter(slug="reverser").update(title="<b>Backwards")
    assert 'href="/s/strong-club/notes/reverser/">&lt;b&gt;Backwards' in ann.client.get(url).text
    strong_club.notes.filter(slug="reverser").update(slug="other")
    assert '<span class="rule-name">Reverser<' in ann.client.get(url).text


def test_nobody_else_sees_a_history_and_it_goes_with_the_account(ann, ours):
    ann.answers(STAYMAN, False, question="zebra")
    admin = Player(ours, Role.OWNER, admin=True)
    assert "Choose a drill" in text_of(admin.client.get(URL))
    assert "no-store" in ann.client.get(URL)["Cache-Control"]
    deleting = f"/admin/auth/user/{ann.user.pk}/delete/"
    warning = text_of(admin.client.get(deleting))
    assert "Are you sure" in warning
    assert STAYMAN not in warning
    assert "zebra" not in warning
    admin.client.post(deleting, {"post": "yes"})
    assert not Attempt.objects.exists()
    assert not RuleCard.objects.exists()


def test_forgetting_needs_a_yes_and_clears_one_player_in_one_system(ann, ours):
    bob, other = Player(ours), NotebookFactory()
    for player in (ann, bob):
        player.answers(STAYMAN, False)
    progress.record(ann.user, other, "q", [], True, NOON)
    ann.client.post(URL)
    assert ann.due(NOON + DAY) == [STAYMAN]
    assert "Choose a drill" in text_of(ann.client.post(URL, {"forget": "yes"}, follow=True))
    assert (ann.due(NOON + DAY), bob.due(NOON + DAY)) == ([], [STAYMAN])
    assert [answer.notebook for answer in Attempt.objects.filter(user=ann.user)] == [other]
