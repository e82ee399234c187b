from django.urls import include, path
from django.views.generic import RedirectView

from explorer.views import api, auction, audit, examples, home, notes, shapes, tree

system_patterns = [
    path("", RedirectView.as_view(pattern_name="auction"), name="system"),
    path("auction/", auction.explore, name="auction"),
    path("auction/<path:calls>/", auction.explore, name="auction"),
    path("go/", auction.go, name="go"),
    path("tree/", tree.wide, name="tree"),
    path("tree/<path:calls>/", tree.wide, name="tree"),
    path("branch/<path:calls>/", tree.branch, name="branch"),
    path("notes/", notes.contents, name="notes"),
    path("notes/<slug:slug>/", notes.note, name="note"),
    path("examples/", examples.contents, name="examples"),
    path("examples/<slug:slug>/", examples.example, name="example"),
    path("shapes/", shapes.shapes, name="shapes"),
    path("audit/", audit.report, name="audit"),
]

urlpatterns = [
    path("", home.systems, name="home"),
    path("s/<slug:system>/", include(system_patterns)),
    path("api/<slug:system>/auction/", api.auction, name="api"),
    path("api/<slug:system>/auction/<path:calls>/", api.auction, name="api"),
]
