"""Slow answers, and clicks as a mouse and a finger really make them."""

import time


def hold(page, pattern):
    """Leaves matching requests unanswered. Returns the list that collects their routes."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def until(page, condition):
    """Waits without touching the document, which cannot be asked while the next one loads."""
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(10)


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, point, count):
    """One click. The system numbers the clicks of a double click 1 and 2."""
    page.mouse.move(*point)
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)
