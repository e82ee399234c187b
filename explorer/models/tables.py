"""A table for two: its seats, its boards with their calls, and the players' comments."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from conventions.auction import SEATS, Seat
from conventions.bidding import Bidding
from conventions.board import LETTER, Board, Seats
from conventions.call import CALL, Call
from conventions.hand import Hand
from conventions.together.turns import Dealt
from explorer.models.members import new_token
from explorer.models.notes import Notebook

MOST_BOARDS = 32
MAX_NAME, MAX_TITLE, MAX_COMMENT = 40, 200, 2000
GUEST_TABLE_LIFE = timedelta(days=30)  # From the last call or comment.


def new_stamp() -> str:
    """Random and not a count, so that none comes twice, even after a backup is restored."""
    return secrets.token_hex(8)


def _written(calls: Iterable[Call]) -> str:
    return " ".join(call.slug for call in calls)


def _read(calls: str) -> tuple[Call, ...]:
    return tuple(CALL[slug] for slug in calls.split())


class BiddingTableQuerySet(models.QuerySet["BiddingTable"]):
    def of_guests(self) -> Self:
        """The tables at which nobody sits with an account."""
        members = TableSeat.objects.filter(table=models.OuterRef("pk"), user__isnull=False)
        return self.filter(~models.Exists(members))

    def expired(self, at: datetime) -> Self:
        return self.filter(touched__lte=at - GUEST_TABLE_LIFE).of_guests()


class BiddingTable(models.Model):
    # It outlives a deleted system, which may be recovered under its old id.
    notebook = models.ForeignKey(Notebook, models.DO_NOTHING, db_constraint=False, related_name="+")
    opponents = models.ForeignKey(
        Notebook, models.DO_NOTHING, db_constraint=False, null=True, related_name="+"
    )
    title = models.CharField(max_length=MAX_TITLE)  # Which boards they are.
    caveats = models.JSONField(default=list)  # Sentences about them, for both players.
    may_look = models.BooleanField(default=False)  # At meanings, while bidding.
    # A keyed digest of the network address of the guest who started it, for the limits.
    origin = models.CharField(max_length=16, blank=True, db_index=True)
    created = models.DateTimeField(default=timezone.now)
    touched = models.DateTimeField(default=timezone.now, db_index=True)
    # It changes with anything that an open page shows.
    stamp = models.CharField(max_length=16, default=new_stamp)
    # Tells a form that is sent twice from a second form.
    form_key = models.CharField(max_length=32, unique=True, default=new_token)

    objects = BiddingTableQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["-touched"]

    def __str__(self) -> str:
        return self.title

    def touch(self) -> bool:
        """Tells open pages that something has changed. False if the table has been deleted.

        Call it first in a transaction, so that changes to one table take turns.
        """
        self.stamp, self.touched = new_stamp(), timezone.now()
        own = BiddingTable.objects.filter(pk=self.pk)
        return bool(own.update(stamp=self.stamp, touched=self.touched))


class TableSeat(models.Model):
    """A person's place. Where a table has only one, the system sits opposite."""

    table = models.ForeignKey(BiddingTable, models.CASCADE, related_name="seats")
    direction = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    guest_name = models.CharField(max_length=MAX_NAME, blank=True)
    is_taken = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "direction"], name="one_to_a_seat")]

    def __str__(self) -> str:
        return self.name or str(self.seat)

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.table.notebook.slug, self.token])

    @property
    def seat(self) -> Seat:
        return SEATS[self.direction]

    @property
    def name(self) -> str:
        """It may be empty."""
        return self.user.get_username() if self.user else self.guest_name


class TableBoard(models.Model):
    table = models.ForeignKey(BiddingTable, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()  # In the set, from 1.
    number_in_file = models.PositiveIntegerField(null=True)
    dealer = models.PositiveSmallIntegerField()
    vulnerable = models.CharField(max_length=4, blank=True)  # The seats' letters.
    deal = models.CharField(max_length=67)  # From West, clockwise.
    script = models.TextField(blank=True)
    given = models.PositiveSmallIntegerField(default=0)  # So many calls were there at the start.

    calls = models.TextField(blank=True)
    to_call = models.PositiveSmallIntegerField(null=True)  # None once the auction is over.
    # It changes with the calls. A count of them would not do, as one may be taken back.
    stamp = models.CharField(max_length=16, default=new_stamp)
    # The notes' `Ruling` on each person's call, when it was made. By its index, both as text.
    chosen_then = models.JSONField(default=dict)
    score = models.JSONField(null=True)  # Kept, so that both players and the summary agree.

    class Meta:
        default_permissions = ()
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_board_each")]

    def __str__(self) -> str:
        return f"Board {self.number}"

    @classmethod
    def of(cls, table: BiddingTable, number: int, dealt: Dealt, bidding: Bidding) -> Self:
        """An unsaved board, bid as far as `bidding`."""
        start = dealt.start
        board = cls(
            table=table,
            number=number,
            number_in_file=dealt.number_in_file,
            dealer=start.dealer,
            vulnerable="".join(LETTER[seat] for seat in sorted(start.vulnerable)),
            deal=" ".join(str(dealt.hands[seat]) for seat in SEATS),
            script=_written(dealt.script),
            given=len(start.calls),
        )
        board.move_to(bidding)
        return board

    def move_to(self, bidding: Bidding) -> None:
        """Does not save."""
        self.calls, self.stamp = _written(bidding.calls), new_stamp()
        self.to_call = None if bidding.finished else bidding.player

    @property
    def is_over(self) -> bool:
        return self.to_call is None

    @property
    def _vulnerable(self) -> Seats:
        return frozenset(seat for seat in SEATS if LETTER[seat] in self.vulnerable)

    @property
    def bidding(self) -> Bidding:
        return Bidding(SEATS[self.dealer], self._vulnerable, _read(self.calls))

    @property
    def hands(self) -> dict[Seat, Hand]:
        written = zip(SEATS, self.deal.split(), strict=True)
        return {seat: Hand(tuple(hand.split("."))) for seat, hand in written}

    @property
    def dealt(self) -> Dealt:
        start = Bidding(SEATS[self.dealer], self._vulnerable, _read(self.calls)[: self.given])
        return Dealt(start, self.hands, _read(self.script), self.number_in_file)

    @property
    def record(self) -> Board:
        """The board as a file would have it."""
        calls = _read(self.calls)
        return Board(self.number, SEATS[self.dealer], self._vulnerable, self.hands, calls)


class TableComment(models.Model):
    board = models.ForeignKey(TableBoard, models.CASCADE, related_name="comments")
    author = models.ForeignKey(TableSeat, models.CASCADE, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    # Tells a form that is sent twice from a second form.
    form_key = models.CharField(max_length=32, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A comment on {self.board}"


@receiver(pre_delete, sender=User)
def _player_leaves(instance: User, **_: Any) -> None:
    """The account's seats become nameless guests' seats. Partner gets a guest's full time."""
    BiddingTable.objects.filter(seats__user=instance).update(
        stamp=new_stamp(), touched=timezone.now()
    )
    TableSeat.objects.filter(user=instance).update(guest_name="")
