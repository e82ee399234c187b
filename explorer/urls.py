"""The site's addresses."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from conventions.drills.exercise import ExerciseKind
from explorer.forms import InvitationForm, ShareLinkForm
from explorer.models import Invitation, ShareLink
from explorer.views import (
    accounts,
    api,
    auction,
    audit,
    boards,
    changes,
    contract,
    downloads,
    examples,
    hands,
    import_reports,
    importing,
    manual,
    members,
    notes,
    opponents,
    place_contract,
    placing,
    practice,
    printing,
    progress,
    results,
    review,
    search,
    seats,
    shapes,
    systems,
    tables,
    tree,
    words,
)
from explorer.views.common import View


def at_any_auction(name: str, view: View) -> list[URLPattern]:
    return [path(f"{name}/", view, name=name), path(f"{name}/<path:calls>/", view, name=name)]


seat_patterns = [
    path("", seats.seat, name="seat"),
    path("news/", boards.news, name="table-news"),
    path("new-link/", seats.new_link, name="new-seat-link"),
    path("delete/", seats.delete, name="delete-table"),
    path("<int:number>/", boards.board, name="board"),
    path("<int:number>/news/", boards.news, name="table-news"),
    path("<int:number>/score/", placing.of_board, name="board-score"),
    path("<int:number>/take-back/", boards.take_back, name="take-back"),
    path("<int:number>/comments/", results.comment, name="comment"),
    path("<int:number>/comments/<int:pk>/delete/", results.delete_comment, name="delete-comment"),
    path("summary/", results.summary, name="table-summary"),
    path("pbn/", results.download, name="table-pbn"),
]

system_patterns: list[URLPattern | URLResolver] = [
    path("", RedirectView.as_view(pattern_name="auction", query_string=True), name="system"),
    *at_any_auction("auction", auction.explore),
    *at_any_auction("deal", hands.deal),
    *at_any_auction("bid-out", hands.bid_out),
    *at_any_auction("opponents", opponents.choose),
    *at_any_auction("reply", opponents.reply),
    *at_any_auction("odds", hands.odds),
    *at_any_auction("contract", contract.which),
    path("placing/", placing.of_link, name="placing"),
    path("go/", auction.go, name="go"),
    *at_any_auction("tree", tree.wide),
    path("branch/<path:calls>/", tree.branch, name="branch"),
    path("notes/", notes.contents, name="notes"),
    path("notes/<slug:slug>/", notes.note, name="note"),
    path("examples/", examples.contents, name="examples"),
    path("examples/<slug:slug>/", examples.example, name="example"),
    path("shapes/", shapes.shapes, name="shapes"),
    path("review/", review.played, name="review"),
    *at_any_auction("deals", downloads.deals),
    path("search/", search.results, name="search"),
    path("print/", printing.whole, name="print"),
    path("export/", downloads.menu, name="downloads"),
    path("export/<str:format>/", downloads.export, name="export"),
    path("practice/progress/", progress.progress, name="progress"),
    path("practice/", practice.menu, name="practice"),
    path("practice/next/", practice.next_exercise, name="next-question"),
    path("practice/place/<path:calls>/", place_contract.play, name="place-contract"),
    *(
        path(f"practice/{kind}/{calls}", practice.exercise, {"kind": kind}, "question")
        for kind in ExerciseKind
        for calls in ("", "<path:calls>/")
    ),
    path("table/", tables.start, name="table"),
    path("table/<slug:token>/", include(seat_patterns)),
    path("copy/", systems.copy, name="copy"),
    path("members/", members.members, name="members"),
    path("members/<int:pk>/", members.change_member, name="member"),
    path("invitations/", members.add_link, {"form_class": InvitationForm}, "invite"),
    path("invitations/<int:pk>/", members.revoke_link, {"model": Invitation}, "revoke-invitation"),
    path("shares/", members.add_link, {"form_class": ShareLinkForm}, "share"),
    path("shares/<int:pk>/", members.revoke_link, {"model": ShareLink}, "revoke-share"),
    path("changes/", changes.recent, name="changes"),
    path("imported/", import_reports.report, name="imported"),
    path("imported/<int:pk>/", import_reports.report, name="imported"),
    path("imported/<int:pk>/undo/", import_reports.undo, name="undo-import"),
    path("words/", words.read, name="words"),
    path("words/undo/<int:pk>/", words.undo, name="undo-words"),
    path("audit/", audit.report, name="audit"),
    path("audit/holes/", audit.holes, name="holes"),
]

urlpatterns = [
    path("", systems.home, name="home"),
    path("search/", search.everywhere, name="search-all"),
    path("last-place/", systems.last_place, name="last-place"),
    path("sign-in/", LoginView.as_view(), name="login"),
    path("sign-out/", LogoutView.as_view(), name="logout"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("import/", importing.upload, name="import"),
    path("import/text/", importing.start, name="import-text"),
    path("import/preview/<slug:key>/", importing.preview, name="import-preview"),
    path("help/", manual.contents, name="help"),
    path("help/<slug:name>/", manual.page, name="help-page"),
    path("new/", systems.new, name="new-system"),
    path("s/<slug:system>/", include(system_patterns)),
    path("api/<slug:system>/auction/", api.auction, name="api"),
    path("api/<slug:system>/auction/<path:calls>/", api.auction, name="api"),
]
