"""Who may read, edit or own a system. Every page, the JSON and the admin ask here.

Whoever may not gets 404, as for a system that does not exist, so that names do not leak.
"""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control

from conventions.errors import BridgeError
from conventions.notation.text import quoted
from explorer.models import Member, Notebook, Role

Visitor = User | AnonymousUser
SHARE_COOKIE_AGE = 365 * 24 * 3600
_SHARE_COOKIE = "auction_explorer_share_"

# The private systems that each request in progress has opened, for `private_pages`.
_opened: WeakKeyDictionary[HttpRequest, list[Notebook]] = WeakKeyDictionary()


class NoSuchOpponents(BridgeError):
    """The opponents' system does not exist, or the visitor may not read it."""


def _with_role(user: Visitor, role: Role) -> QuerySet[Notebook]:
    """The systems in which the user has at least this role. The site's admins own them all."""
    if not user.is_active:
        return Notebook.objects.none()
    if user.is_superuser:
        return Notebook.objects.all()
    own = Member.objects.filter(user=user.pk, role__gte=role)
    return Notebook.objects.filter(pk__in=own.values("notebook"))


def readable(user: Visitor) -> QuerySet[Notebook]:
    """The public systems and the user's own. A share link only opens a system by its address."""
    return Notebook.objects.filter(Q(public=True) | Q(pk__in=_with_role(user, Role.READER)))


def editable(user: Visitor) -> QuerySet[Notebook]:
    return _with_role(user, Role.EDITOR)


def owned(user: Visitor) -> QuerySet[Notebook]:
    return _with_role(user, Role.OWNER)


def _cookie(notebook: Notebook) -> str:
    return f"{_SHARE_COOKIE}{notebook.pk}"


def share_keys(request: HttpRequest) -> list[str]:
    """The tokens of the share links that this browser has followed. Some may have been revoked."""
    kept = (token for name, token in request.COOKIES.items() if name.startswith(_SHARE_COOKIE))
    return [token for token in kept if token.isprintable()]


def _share_key(request: HttpRequest, notebook: Notebook) -> str:
    """The visitor's live share token, from the link or else from an earlier visit."""
    offered = [request.GET.get("key", ""), request.COOKIES.get(_cookie(notebook), "")]
    offered = [token for token in offered if token and token.isprintable()]
    live = set(notebook.share_links.filter(token__in=offered).values_list("token", flat=True))
    return next((token for token in offered if token in live), "")


def system_to_read(request: HttpRequest, slug: str) -> Notebook:
    """The system, with `role` and `share_key` set for this visitor."""
    user, found = request.user, Notebook.objects.filter(slug=slug)
    if user.is_active and not user.is_superuser:
        own = Member.objects.filter(user=user.pk, notebook=OuterRef("pk"))
        found = found.annotate(role=Subquery(own.values("role")))  # type: ignore[no-redef]
    notebook = get_object_or_404(found)
    if user.is_active and user.is_superuser:
        notebook.role = Role.OWNER
    else:
        notebook.role = notebook.role or 0  # The query gives None for one who is no member.
    if not notebook.public:
        notebook.share_key = "" if notebook.role else _share_key(request, notebook)
        if not (notebook.role or notebook.share_key):
            raise Http404
        _opened.setdefault(request, []).append(notebook)
    return notebook


def opponents_to_read(request: HttpRequest, typed: str) -> Notebook | None:
    """The system that `them=` names, if any. Raises NoSuchOpponents."""
    slug = typed.strip()
    if not slug:
        return None
    for spelling in (slug, slug.lower()) if slug.isprintable() else ():
        with suppress(Http404):
            return system_to_read(request, spelling)
    raise NoSuchOpponents(f"the opponents cannot play {quoted(slug)}: you can read no such system")


def possible_opponents(user: Visitor, ours: Notebook, named: Notebook | None) -> list[Notebook]:
    """Our system, any that a link names, and the others that the visitor may read."""
    return list(dict.fromkeys([ours, *filter(None, [named]), *readable(user)]))


def system_for(request: HttpRequest, slug: str, role: Role) -> Notebook:
    """A system in which the visitor has at least this role."""
    notebook = system_to_read(request, slug)
    if notebook.role < role:
        raise Http404
    return notebook


def private_pages(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Keeps private pages out of shared caches, and remembers a share link for the next click.

    So no link on a page carries the token, and the Referrer-Policy keeps the first one at home.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for notebook in _opened.pop(request, []):
            patch_cache_control(response, private=True, no_cache=True)
            response.headers["X-Robots-Tag"] = "noindex"
            if notebook.share_key and "key" in request.GET:
                response.set_cookie(
                    _cookie(notebook),
                    notebook.share_key,
                    max_age=SHARE_COOKIE_AGE,
                    secure=settings.SESSION_COOKIE_SECURE,
                    httponly=True,
                    samesite="Lax",
                )
        return response

    return middleware
