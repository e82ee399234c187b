from threading import Event
from types import SimpleNamespace

import pytest

from bridgesite.lanes import THREADS, Lane, Lanes, lane_for
from explorer.notebooks.compiled import compiled
from tests.factories import NotebookFactory


@pytest.mark.parametrize(
    ("method", "address", "lane"),
    [
        ("GET", "/health/", Lane.CLICKS),
        ("GET", "/static/site.css", Lane.CLICKS),
        ("GET", "/s/warm/auction/1C/", Lane.CLICKS),
        ("GET", "/api/warm/auction/", Lane.CLICKS),
        ("GET", "/s/never-visited/auction/1C/", Lane.PAGES),
        ("GET", "/s/warm/table/token/3/news/?seen=1", Lane.NEWS),
        ("POST", "/s/warm/table/token/3/", Lane.PAGES),
        ("GET", "/s/warm/notes/a/", Lane.PAGES),
        ("GET", "/s/warm/tree/", Lane.PAGES),
        ("POST", "/sign-in/", Lane.PAGES),
        ("POST", "/admin/login/", Lane.PAGES),
        ("POST", "/admin/explorer/note/1/change/", Lane.EDITS),
        ("POST", "/s/warm/copy/", Lane.EDITS),
        ("GET", "/s/warm/tree/1C/?vul=we&open=all", Lane.WHOLE),
        ("HEAD", "/s/warm/export/bml/", Lane.WHOLE),
        ("GET", "/s/warm/print/", Lane.WHOLE),
        ("GET", "/s/warm/audit/", Lane.WHOLE),
        ("POST", "/s/warm/review/", Lane.WHOLE),
        ("POST", "/s/warm/table/", Lane.WHOLE),
        ("GET", "/s/warm/table/", Lane.PAGES),
        ("POST", "/import/", Lane.WHOLE),
    ],
)
def test_each_request_has_its_lane(db, method, address, lane):
    compiled(NotebookFactory(slug="warm"))
    path, _, query = address.partition("?")
    assert lane_for(method, path, query) is lane


def channel(path, service):
    request = SimpleNamespace(error=None, command="GET", path=path, query="")
    return SimpleNamespace(requests=[request], service=service, cancel=lambda: None)


def test_a_monitor_is_answered_while_exports_and_pages_are_stuck():
    lanes, released, answered = Lanes(), Event(), Event()
    for path in ("//s/any/export/bml/", "/s/any/notes/"):
        for _ in range(sum(THREADS.values())):
            lanes.add_task(channel(path, released.wait))
    lanes.add_task(channel("/health/", answered.set))
    try:
        assert answered.wait(30)
    finally:
        released.set()
        lanes.shutdown()
