"""Gives each kind of request threads of its own, so that slow work never holds up a click.

A request waits in its lane's queue, where it holds no thread and no database connection.
"""

from enum import Enum, auto
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.urls import Resolver404, resolve
from waitress.task import ThreadedTaskDispatcher

from bridgesite.waiting_room import WaitingRoom
from explorer.notebooks.compiled import is_compiled


class Lane(Enum):
    CLICKS = auto()  # The explorer, static files and the monitor's page.
    NEWS = auto()  # What the open pages of tables keep asking.
    PAGES = auto()  # Any other page, and the first click in a system, which compiles it.
    EDITS = auto()  # Whatever checks or stores notes.
    WHOLE = auto()  # Whatever works through a whole system or a whole file.


THREADS = {Lane.CLICKS: 4, Lane.NEWS: 3, Lane.PAGES: 4, Lane.EDITS: 3, Lane.WHOLE: 2}

# By the name of the URL.
_CLICKS = {"auction", "api", "branch", "go", "reply", "system", "health", "robots"}
_WHOLE = {
    "export",
    "print",
    "audit",
    "holes",
    "deals",
    "search-all",
    "import-preview",
    "words",
    "undo-words",
}
_UPLOADS = {"review", "import", "import-text", "undo-import", "table"}
_CREATING = {"copy", "new-system"}


def lane_for(method: str, path: str, query: str) -> Lane:
    try:
        match = resolve(path)
    except Resolver404:  # Such as a static file.
        return Lane.CLICKS
    name, is_post = match.url_name, method == "POST"
    if match.namespace == "admin":
        return Lane.EDITS if is_post and name != "login" else Lane.PAGES
    if name in _WHOLE or (name in _UPLOADS and is_post):
        return Lane.WHOLE
    if name == "table-news":
        return Lane.NEWS
    if name == "tree" and "open" in parse_qs(query):
        return Lane.WHOLE
    if name in _CREATING and is_post:
        return Lane.EDITS
    systems = filter(None, [match.kwargs.get("system"), *parse_qs(query).get("them", [])])
    if name in _CLICKS and all(map(is_compiled, systems)):
        return Lane.CLICKS
    return Lane.PAGES


class Lanes(ThreadedTaskDispatcher):
    """Takes the place of waitress's one pool of threads."""

    def __init__(self) -> None:
        super().__init__()
        self._pools = {lane: ThreadedTaskDispatcher() for lane in Lane}
        for lane, pool in self._pools.items():
            pool.set_thread_count(THREADS[lane])
        self._waiting = WaitingRoom()
        self._waiting.open()

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        if request.error:  # It could not be parsed, and waitress answers it.
            self._pools[Lane.CLICKS].add_task(channel)
            return
        path = "/" + request.path.lstrip("/")  # As waitress hands it on.
        lane = lane_for(request.command.upper(), path, request.query)
        enqueue = partial(self._pools[lane].add_task, channel)
        if lane is Lane.NEWS:
            seen = parse_qs(request.query).get("seen", [""])[-1]
            self._waiting.hold(resolve(path).kwargs["token"], seen, enqueue)
        else:
            enqueue()

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self._waiting.close()
        for pool in self._pools.values():
            pool.shutdown(cancel_pending, timeout)
        return cancel_pending
