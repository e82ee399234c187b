"""Ways to work something out once."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import LRUCache, cached

T = TypeVar("T")

CHARACTERS_CACHED = 2_000_000
_CHARACTERS_AN_ENTRY = 100


def cached_by_text(compute: Callable[[str], T]) -> Callable[[str], T]:
    """Caches a function of users' text, up to a total length, as one text may be very long."""

    def size(entry: tuple[str, T]) -> int:
        return _CHARACTERS_AN_ENTRY + len(entry[0])

    @cached(LRUCache(CHARACTERS_CACHED, size), key=str, lock=Lock())
    def entry(text: str) -> tuple[str, T]:
        return text, compute(text)

    @wraps(compute)
    def remembered(text: str) -> T:
        return entry(text)[1]

    return remembered


class cached_property(Generic[T]):
    """`functools.cached_property` as it is from Python 3.12.

    In 3.11 all instances share one lock, so every request queues behind the slowest.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value
