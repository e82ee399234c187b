"""Holds a table's request for news until there is some, so that a quiet table costs little."""

from collections.abc import Callable
from contextlib import suppress
from random import uniform
from threading import Event, Lock, Thread
from time import monotonic
from typing import NamedTuple

from django.db import Error, close_old_connections

from explorer.together.seating import stamps_at

# The time varies, or pages would all ask at once after a restart. A page gives up after 15.
HOLD_SECONDS = 4, 12
LOOK_SECONDS = 0.2
MOST_HELD = 300  # Each takes one of the server's connections.


class Held(NamedTuple):
    token: str
    seen: str  # The table's stamp, as the page has it.
    until: float
    release: Callable[[], None]


class WaitingRoom:
    """It only delays requests. What they are told is still up to their view."""

    def __init__(self) -> None:
        self._held: list[Held] = []
        self._lock, self._closing = Lock(), Event()

    def hold(self, token: str, seen: str, release: Callable[[], None]) -> None:
        until = monotonic() + uniform(*HOLD_SECONDS)
        with self._lock:
            if len(self._held) < MOST_HELD:
                self._held.append(Held(token, seen, until, release))
                return
        release()

    def look(self, now: float) -> None:
        """Releases those that have news or have waited long enough, and all if it cannot tell."""
        with self._lock:
            held = self._held.copy()
        stamps: dict[str, str] = {}
        with suppress(Error):
            stamps = stamps_at([each.token for each in held])
        due = [each for each in held if stamps.get(each.token) != each.seen or each.until <= now]
        with self._lock:
            for each in due:
                self._held.remove(each)
        for each in due:
            each.release()

    def _watch(self) -> None:
        while not self._closing.wait(LOOK_SECONDS):
            if self._held:
                close_old_connections()
                self.look(monotonic())

    def open(self) -> None:
        Thread(target=self._watch, name="waiting room", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
