"""What this process keeps between requests. Each cache is bounded by its size in bytes."""

import sys
from collections.abc import Callable, Hashable
from operator import itemgetter
from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from explorer.models import Notebook

MEGABYTE = 1 << 20

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class SizedCache(Generic[K, V]):
    """Drops whatever has gone unused for longest. Threads may share it."""

    def __init__(self, room: int) -> None:
        self._entries: LRUCache[K, tuple[V, int]] = LRUCache(room, itemgetter(1))
        # No entry counts for more, so the very largest can still be kept, though one at a time.
        self._largest = room * 2 // 3
        self._lock = Lock()

    def __contains__(self, key: K) -> bool:
        with self._lock:
            return key in self._entries

    def get(self, key: K) -> V | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: K, value: V, size: int) -> None:
        with self._lock:
            self._entries[key] = value, min(size, self._largest)

    def discard(self, key: K) -> None:
        with self._lock:
            self._entries.pop(key, None)


_results = SizedCache[tuple[str, str], Any](40 * MEGABYTE)
_BYTES_AN_ENTRY = 500


def per_revision(
    notebook: Notebook, name: str, make: Callable[[], V], size: Callable[[V], int] = sys.getsizeof
) -> V:
    """The result of `make`, worked out once for this revision of the system.

    Every visitor gets the same object, so it must not depend on who asks, or be changed.
    """
    key = notebook.revision, name
    result: V | None = _results.get(key)
    if result is None:
        result = make()
        _results.put(key, result, _BYTES_AN_ENTRY + len(name) + size(result))
    return result
