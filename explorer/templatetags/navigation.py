from django import template
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path

register = template.Library()


@register.filter
def way_back(request: HttpRequest | str) -> str:
    """Where to return after signing in: this page, or the page whose form was refused.

    The page for a server error is given no request.
    """
    if not isinstance(request, HttpRequest):
        return ""
    if request.method == "POST":
        return request.headers.get("Referer", "")
    query = request.GET.copy()
    query.pop("key", None)  # A cookie holds it by now, and no link on a page carries it.
    path = escape_uri_path(request.path)
    return f"{path}?{query.urlencode()}" if query else path
