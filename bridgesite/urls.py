"""The root of all addresses: the admin, the server's own pages, and the app."""

from django.contrib import admin
from django.urls import include, path

from bridgesite.first_admin import first_admin
from bridgesite.health import health
from bridgesite.robots import robots

urlpatterns = [
    path("admin/", admin.site.urls),
    path("health/", health, name="health"),
    path("robots.txt", robots, name="robots"),
    path("setup/<str:token>/", first_admin, name="first-admin"),
    path("", include("explorer.urls")),
]
