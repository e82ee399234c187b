"""Uses the import's pages as a browser would."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile


class _Boxes(HTMLParser):
    """What the boxes of a page would send."""

    def __init__(self, html):
        super().__init__()
        self.values, self.menu, self.area = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        its = dict(attributes)
        if tag == "input" and "name" in its:
            if its.get("type") not in ("checkbox", "radio"):
                self.values[its["name"]] = its.get("value") or ""
            elif "checked" in its:
                self.values[its["name"]] = its.get("value", "on")
        elif tag == "select":
            self.menu, self.values[its["name"]] = its["name"], ""
        elif tag == "option" and "selected" in its:
            self.values[self.menu] = its["value"]
        elif tag == "textarea":
            self.area, self.values[its["name"]] = its["name"], ""

    def handle_endtag(self, tag):
        self.area = None

    def handle_data(self, data):
        if self.area:
            self.values[self.area] = data.removeprefix("\n")


def boxes_of(page):
    return _Boxes(page.text).values


def press(client, page, button, typed=()):
    """Presses a button on a preview, and returns the page that follows. None unticks a box."""
    values = boxes_of(page)
    assert {f"was:{name}" for name in typed if name != "text"} <= set(values)
    values |= dict(typed) | {"do": button}
    values = {name: value for name, value in values.items() if value is not None}
    return client.post(page.request["PATH_INFO"], values, follow=True)


def paste(client, text, **fields):
    return client.post("/import/", {"text": text, **fields}, follow=True)


def send(client, content, name="ours.bml", **fields):
    uploads = SimpleUploadedFile(name, content)
    return client.post("/import/", {"uploads": uploads, **fields}, follow=True)
