"""Searches several systems, as far as one request can afford to."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from time import monotonic
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Length
from django.urls import reverse

from explorer import access
from explorer.location import Location
from explorer.models import Member, Note, Notebook
from explorer.notebooks.compiled import is_compiled
from explorer.pages.search import search
from explorer.pages.search_results import Hit, Offer, hit_for, offer_for
from explorer.pages.search_terms import Terms

MOST_SYSTEMS = 12
SECONDS = 1.5  # After these, no further system is started.
LARGE = 300_000  # Characters of notes. A larger system is compiled only for a page of its own.


class InSystem(NamedTuple):
    """What one system has."""

    notebook: Notebook
    url: str  # Of the same search in that system.
    total: int = 0
    offer: Offer | None = None
    hits: Sequence[Hit] = ()
    score: int = 0  # Of its best match.


class Across(NamedTuple):
    """The results in one stretch of the systems."""

    found: list[InSystem]
    too_large: list[InSystem]
    start: int
    stop: int
    out_of: int

    @property
    def total(self) -> int:
        return sum(each.total for each in self.found)

    @property
    def is_whole(self) -> bool:
        return self.stop - self.start == self.out_of


def by_interest(user: access.Visitor) -> QuerySet[Notebook]:
    """The systems that the user may read: their own first, and then those with the most notes."""
    own = Member.objects.filter(user=user.pk or 0, notebook=OuterRef("pk"))
    notes = Note.objects.filter(notebook=OuterRef("pk")).order_by().values("notebook")
    count = Coalesce(Subquery(notes.annotate(count=Count("pk")).values("count")), 0)
    return access.readable(user).order_by(Exists(own).desc(), "public", count.desc(), "name", "pk")


def _too_large(notebooks: Sequence[Notebook]) -> set[int]:
    cold = [notebook.pk for notebook in notebooks if not is_compiled(notebook.slug)]
    notes = Note.objects.filter(notebook__in=cold).order_by().values("notebook")
    large = notes.annotate(size=Sum(Length("body"))).filter(size__gt=LARGE)
    return set(large.values_list("notebook", flat=True))


def while_time_lasts(notebooks: Sequence[Notebook]) -> Iterator[tuple[Notebook, bool]]:
    """At least the first system, each with whether it is small enough to open in passing."""
    deadline, too_large = monotonic() + SECONDS, _too_large(notebooks)
    for notebook in notebooks:
        yield notebook, notebook.pk not in too_large
        if monotonic() >= deadline:
            return


def _search_url(notebook: Notebook, typed: str) -> str:
    return reverse("search", args=[notebook.slug], query={"q": typed, "stay": 1})


def _in_system(notebook: Notebook, typed: str, terms: Terms, most_hits: int) -> InSystem:
    location, by_kind = Location(notebook), search(notebook, terms).values()
    offer = offer_for(location, typed)
    if offer and not offer.is_agreed:
        offer = None
    # The best of each kind comes before the second of any.
    mixed = chain.from_iterable(zip_longest(*(matches[:most_hits] for matches in by_kind)))
    # An auction's meaning stands alone, so that the systems can be compared at a glance.
    best = [] if offer else [found for found in mixed if found]
    return InSystem(
        notebook,
        _search_url(notebook, typed),
        sum(map(len, by_kind)),
        offer,
        [hit_for(location, found, terms) for found in best[:most_hits]],
        max((found.score(terms) for found in best), default=0),
    )


def search_across(
    systems: QuerySet[Notebook], typed: str, terms: Terms, start: int, hits: int
) -> Across:
    """Searches from the system at `start` on. The system with the best match comes first."""
    out_of = systems.count()
    start = stop = start if 0 <= start < out_of else 0
    found, too_large = [], []
    stretch = list(systems.defer("description")[start : start + MOST_SYSTEMS])
    for notebook, is_small in while_time_lasts(stretch):
        stop += 1
        if not is_small:
            too_large.append(InSystem(notebook, _search_url(notebook, typed)))
        elif (within := _in_system(notebook, typed, terms, hits)).total or within.offer:
            found.append(within)
    found.sort(key=lambda each: (each.offer is None, -each.score))
    return Across(found, too_large, start, stop, out_of)
