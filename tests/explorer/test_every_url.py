"""Walks every URL as each kind of visitor. A new URL fails here until it is given a rule."""

import re

import pytest
import reversion
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from reversion.models import Version

from explorer.models import Edit, Example, ImportReport, Invitation, Note, Notebook, Role, ShareLink
from explorer.notebooks import history
from tests.factories import ExampleFactory, MemberFactory, NotebookFactory, NoteFactory
from tests.together import table_in

SECRET = "zebra"
# In rising order. The stranger is signed in and owns another system, so has the admin too.
VISITORS = NOBODY, STRANGER, GUEST, READER, EDITOR, OWNER, ADMIN = range(7)
NAMES = ["signed out", "stranger", "share link", "reader", "editor", "owner", "site admin"]
OPEN = None  # It holds nothing of any one system, so it only must not leak.
# Each visitor is given the seat's link.
SEAT_PAGES = ["seat", "table-news", "new-seat-link", "delete-table", "board", "take-back"]
SEAT_PAGES += ["comment", "delete-comment", "table-pbn", "table-summary"]
SEAT_PAGES += ["board-score"]

# The least visitor whom each URL serves.
RULES = {
    **dict.fromkeys(["home", "health", "first-admin", "login", "logout", "password"], OPEN),
    **dict.fromkeys(["join", "new-system", "import", "system", "robots"], OPEN),
    **dict.fromkeys(["import-text", "import-preview"], OPEN),
    "undo-import": EDITOR,
    **dict.fromkeys(["search-all", "last-place", "help", "help-page"], OPEN),
    **dict.fromkeys(["auction", "api", "go", "tree", "branch", "odds", "shapes"], GUEST),
    **dict.fromkeys(["deal", "bid-out", "deals", "contract", "review"], GUEST),
    **dict.fromkeys(["opponents", "reply", "downloads", "placing"], GUEST),
    **dict.fromkeys(["notes", "note", "examples", "example", "search", "print", "export"], GUEST),
    **dict.fromkeys(["copy", "changes", "members", "progress"], READER),
    **dict.fromkeys(["practice", "next-question", "question", "place-contract", "table"], GUEST),
    **dict.fromkeys(SEAT_PAGES, GUEST),
    **dict.fromkeys(["audit", "holes", "imported"], EDITOR),
    **dict.fromkeys(["words", "undo-words"], EDITOR),
    **dict.fromkeys(["member", "invite", "revoke-invitation", "share", "revoke-share"], OWNER),
}
ADMIN_RULES = {
    r"(index|login|logout|password_change.*|jsi18n|app_list|None)": OPEN,
    r"explorer_\w+_(changelist|add|recoverlist|preview|effects)": OPEN,
    r"explorer_(note|example)_(change|delete|history|revision|recover)": EDITOR,
    r"explorer_notebook_(change|history|call)": EDITOR,
    r"explorer_notebook_(delete|revision|recover|erase)": OWNER,
    r"(auth_user|axes_\w+?)_\w+": ADMIN,
}
POST_ONLY = {"member", "invite", "revoke-invitation", "share", "revoke-share", "logout"}
POST_ONLY |= {"undo-words", "new-seat-link", "take-back", "comment", "delete-comment"}


def routes(patterns, prefix=""):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), str(entry.name)


ROUTES = list(routes(get_resolver().url_patterns))


def rule_for(route, name):
    if not route.startswith("admin/"):
        return RULES[name]
    return next(rule for pattern, rule in ADMIN_RULES.items() if re.fullmatch(pattern, name))


@pytest.fixture
def cast(db, monkeypatch):
    monkeypatch.setattr("explorer.views.contract.PAGE_SECONDS", 0)  # One deal is enough.
    monkeypatch.setattr("conventions.audit.commonest.DEALS", 40)
    with reversion.create_revision():
        ours = NotebookFactory(slug="ours", name=f"The {SECRET} club")
        body = f"```bids\n1C = {SECRET} {{any}}\n  1N = {SECRET} {{any}}\n```"
        NoteFactory(notebook=ours, slug="page", title=SECRET, section=SECRET, body=body)
        ExampleFactory(notebook=ours, slug="page", title=SECRET, commentary=SECRET)
    ImportReport.objects.create(notebook=ours, note_count=1, code_pages={}, lists={})
    clients = [Client() for _ in VISITORS]
    members = {
        STRANGER: MemberFactory(role=Role.OWNER),
        READER: MemberFactory(notebook=ours, role=Role.READER),
        EDITOR: MemberFactory(notebook=ours, role=Role.EDITOR),
        OWNER: MemberFactory(notebook=ours, role=Role.OWNER),
        ADMIN: MemberFactory(user__admin=True),
    }
    for visitor, member in members.items():
        clients[visitor].force_login(member.user)
    Invitation.objects.create(notebook=ours, sender=members[OWNER].user)
    clients[GUEST].get(ShareLink.objects.create(notebook=ours, label=SECRET).get_absolute_url())
    return ours, clients


def filled(route, name, ours):
    """The route's address, aimed at our private system."""
    model = {"note": Note, "example": Example}.get(
        name.split("_")[1] if "_" in name else "", Notebook
    )
    row = model.objects.get(slug="ours" if model is Notebook else "page")
    third = MemberFactory(notebook=ours)
    rows = {
        "member": third,
        "revoke-invitation": ours.invitations.get(),
        **dict.fromkeys(["imported", "undo-import"], ours.import_reports.get()),
        "revoke-share": ours.share_links.get(),
    }
    version = Version.objects.get_for_object(row).first().pk
    target = third.user.pk if name.startswith("auth_user") else row.pk
    if name.endswith(("_recover", "_erase")):
        history.delete([row], None)
        version = Edit.objects.first().before_id
    values = {"system": "ours", "calls": "1C", "slug": "page", "format": "bml", "token": "unknown"}
    values |= {
        "pk": rows.get(name, row).pk,
        "object_id": target,
        "id": target,
        "url": "unknown/",
        "name": "practice",
        "key": "unknown",
        "version_id": version,
    }
    if name in SEAT_PAGES:
        values |= {"token": table_in(ours)[0].token, "number": 1}
    values |= {
        "app_label": "explorer",
        "content_type_id": ContentType.objects.get_for_model(model).pk,
    }
    route = re.sub(
        r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>", lambda m: str(values[m[1] or m[2]]), route
    )
    return "/" + route.replace("^", "").replace("$", "")


def test_every_rule_belongs_to_a_url():
    assert set(RULES) == {name for route, name in ROUTES if not route.startswith("admin/")}


@pytest.mark.parametrize("visitor", VISITORS, ids=NAMES)
def test_each_url_serves_just_those_whom_its_rule_names(cast, visitor):
    ours, clients = cast
    client, wrong = clients[visitor], []
    for route, name in ROUTES:
        least = rule_for(route, name)
        if name == "logout" or (route.startswith("admin/axes") and visitor == ADMIN):
            continue
        with transaction.atomic():
            url = filled(route, name, ours)
            if name in POST_ONLY:
                response = client.post(url, {"role": Role.READER, "label": "Coach"})
            else:
                response = client.get(url, {"q": "1C"} if name in ("go", "search") else {})
            target = response.get("Location", "")
            refused = response.status_code in (403, 404) or re.match(
                "/(admin/(login/.*)?$|sign-in)", target
            )
            leaks = SECRET.encode() in response.getvalue().lower() or "/s/ours/" in target
            if response.status_code >= 500 or (
                least is not OPEN and bool(refused) == (visitor >= least)
            ):
                wrong.append((url, response.status_code, target))
            may_see = visitor >= (EDITOR if route.startswith("admin/") else GUEST)
            if leaks and not may_see and name != "system":
                wrong.append((url, "leaks"))
            transaction.set_rollback(True)
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize("visitor", [NOBODY, STRANGER, GUEST, READER], ids=NAMES[:4])
def test_those_who_may_not_edit_change_nothing_by_posting(cast, visitor):
    ours, clients = cast
    note = ours.notes.get()
    form = {"notebook": ours.pk, "title": "Mine", "name": "Mine", "slug": "mine", "body": "Mine"}
    form |= {
        "post": "yes",
        "public": "on",
        "action": "delete_selected",
        "_selected_action": note.pk,
    }
    for route, name in ROUTES:
        deletes_first = name.endswith(("_recover", "_erase"))
        if route.startswith("admin/explorer") and not (deletes_first or "notebook_add" in name):
            clients[visitor].post(filled(route, name, ours), form)
    assert list(ours.notes.values_list("title", "body")) == [(note.title, note.body)]
    assert list(ours.examples.values_list("title", flat=True)) == [SECRET]
    assert not Notebook.objects.get(pk=ours.pk).public
