"""The database holds words: systems, their notes and their example auctions."""

import math
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.db import models, transaction
from django.db.models.signals import pre_save
from django.urls import reverse

from conventions.auction import Auction, Seat, Vulnerability
from conventions.errors import BridgeError
from conventions.hand import Hand
from conventions.notation import read_auction, read_hand

MAX_TEXT = 1_000_000
MAX_ORDER = 1_000_000_000  # SQLite would take more than PostgreSQL can.
ORDER_GAP = 10  # Leaves room to put one article between two others.
# A validator rather than max_length, with which browsers would silently cut a long paste.
within_limit = MaxLengthValidator(MAX_TEXT)


def new_revision() -> str:
    """Names a state of a system. It is random, so a rollback or a restore never reuses one."""
    return secrets.token_hex(16)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _auction_slug(typed: str) -> str:
    return read_auction(typed).slug if typed.strip() else ""


def _hand_text(typed: str) -> str:
    return str(read_hand(typed))


class Notebook(models.Model):
    """A partnership's system. `revision` changes whenever it, a note or an example does."""

    name = models.CharField(max_length=200)
    slug = models.SlugField(
        "name in links",
        max_length=100,
        unique=True,
        help_text="Part of every link: changing it breaks old links.",
    )
    description = models.TextField(blank=True, validators=[within_limit])
    public = models.BooleanField(
        default=False, help_text="Anyone who can reach this site may read a public system."
    )
    revision = models.CharField(max_length=32, default=new_revision, editable=False)

    # What the visitor may do, set by `access.system_to_read`.
    role = 0
    share_key = ""

    class Meta:
        verbose_name = "system"
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.description = with_lf(self.description)
        # Otherwise an instance loaded before a note was edited would put its old revision back.
        self.revision = new_revision()
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("auction", args=[self.slug])


def _revise(notebook_ids: Iterable[int]) -> str:
    revision = new_revision()
    Notebook.objects.filter(pk__in=set(notebook_ids)).update(revision=revision)
    return revision


A = TypeVar("A", bound="Article")


class ArticleQuerySet(models.QuerySet[A]):
    """Renews revisions for bulk changes, at one stroke."""

    def notebook_ids(self) -> list[int]:
        return list(self.values_list("notebook", flat=True))

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            before = dict(self.values_list("pk", "notebook"))
            count = super().update(**values)
            after = ArticleQuerySet[A](self.model).filter(pk__in=before).notebook_ids()
            _revise([*before.values(), *after])
        return count

    def bulk_create(self, objs: Iterable[A], *args: Any, **options: Any) -> list[A]:
        with transaction.atomic():
            articles = super().bulk_create(objs, *args, **options)
            _revise(article.notebook_id for article in articles)
        return articles

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            _revise(self.notebook_ids())
            return super().delete()


class Article(models.Model):
    """A note or an example: it has an order in its system, and one stored spelling."""

    notebook = models.ForeignKey(
        Notebook, models.CASCADE, related_name="%(class)ss", verbose_name="system"
    )
    title = models.CharField(max_length=200)
    slug = models.SlugField(
        "name in links", max_length=100, help_text="Letters, digits and hyphens."
    )
    order = models.PositiveIntegerField(
        blank=True,
        validators=[MaxValueValidator(MAX_ORDER)],
        help_text="Lower numbers come first. Leave it empty to go last.",
    )

    objects = ArticleQuerySet.as_manager()

    # For each field that is typed freely, the function that gives its stored form.
    SPELLINGS: dict[str, Callable[[str], str]] = {}

    class Meta:
        abstract = True
        base_manager_name = "objects"  # `notebook.notes.add()` moves notes through this one.
        ordering = ["order", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["notebook", "slug"], name="one_%(class)s_per_slug")
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        """Raises ValidationError for a hand or an auction that cannot be read."""
        self.respell()
        with transaction.atomic():
            if self.order is None:
                siblings = ArticleQuerySet(type(self)).filter(notebook=self.notebook_id)
                self.order = (siblings.aggregate(last=models.Max("order"))["last"] or 0) + ORDER_GAP
            super().save(**options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            _article_changes(type(self), self)
            return super().delete(*args, **options)

    def clean(self) -> None:
        self.respell()

    def respell(self) -> None:
        """Puts the typed fields in their stored form. Raises ValidationError."""
        errors = {}
        for name, spell in self.SPELLINGS.items():
            if typed := getattr(self, name):
                try:
                    setattr(self, name, spell(typed))
                except BridgeError as error:
                    errors[name] = str(error)
        if errors:
            raise ValidationError(errors)


class Note(Article):
    section = models.CharField(
        max_length=200, blank=True, help_text="The heading under which the list of notes shows it."
    )
    body = models.TextField(
        "text",
        blank=True,
        validators=[within_limit],
        help_text=f"Markdown, up to {MAX_TEXT:,} characters. An auction such as 1C-1N becomes a "
        "link. A fenced bids block defines calls, and a steps block shows an auction's steps.",
    )
    auction = models.CharField(
        "pinned to",
        max_length=2000,
        blank=True,
        help_text="An auction, such as 1C-1N or 1♣ P 1NT. The explorer shows this note there.",
    )

    SPELLINGS = {"body": with_lf, "auction": _auction_slug}

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.notebook.slug, self.slug])


class Example(Article):
    west = models.CharField(
        max_length=200, help_text="Our first caller, spades first: AKQ2.A4.KJ52.A32"
    )
    east = models.CharField(max_length=200, help_text="Partner: 6.KQT32.T63.KQ94")
    auction = models.CharField(
        max_length=2000, help_text="Such as 1C-1N-2C, with any opponents' calls in brackets."
    )
    vul = models.CharField(
        "vulnerable",
        max_length=4,
        choices=[(vul.value, vul.value.capitalize()) for vul in Vulnerability],
        default=Vulnerability.NONE.value,
    )
    commentary = models.TextField(blank=True, validators=[within_limit], help_text="Markdown.")

    SPELLINGS = {
        "west": _hand_text,
        "east": _hand_text,
        "auction": _auction_slug,
        "commentary": with_lf,
    }

    def get_absolute_url(self) -> str:
        return reverse("example", args=[self.notebook.slug, self.slug])

    def respell(self) -> None:
        super().respell()
        if self.west and self.east:
            try:
                read_hand(self.west).check_against(read_hand(self.east))
            except BridgeError as error:
                raise ValidationError({"east": f"These cannot be one deal: {error}."}) from error

    @property
    def hands(self) -> dict[Seat, Hand]:
        return {Seat.WEST: read_hand(self.west), Seat.EAST: read_hand(self.east)}

    @property
    def bidding(self) -> Auction:
        """The auction, at this example's vulnerability."""
        return read_auction(self.auction, Vulnerability(self.vul))


def in_order(notes: Iterable[Note]) -> list[Note]:
    """Sorts notes as the database will once they are all saved."""

    def rank(note: Note) -> tuple[float, float]:
        return math.inf if note.order is None else note.order, note.pk or math.inf

    return sorted(notes, key=rank)


def store_articles(articles: Sequence[Note | Example]) -> None:
    """Inserts new notes and examples all at once, without versions."""
    Note.objects.bulk_create(article for article in articles if isinstance(article, Note))
    Example.objects.bulk_create(article for article in articles if isinstance(article, Example))


class Shipped(models.Model):
    """A bundled system, note or example as it was delivered. The entry outlives its row."""

    key = models.CharField(max_length=250, unique=True)  # "strong-club", "strong-club/note/zoom"
    row_id = models.BigIntegerField()
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key


def _article_changes(sender: type[Article], instance: Article, **_: Any) -> None:
    """Renews the revision of the article's system, and of the one that it is moving from."""
    stored = ArticleQuerySet(sender).filter(pk=instance.pk).notebook_ids() if instance.pk else []
    revision = _revise([instance.notebook_id, *stored])
    if sender.notebook.is_cached(instance):
        instance.notebook.revision = revision


# A signal, unlike an overridden method, also sees loaded fixtures.
for _model in (Note, Example):
    pre_save.connect(_article_changes, _model)
