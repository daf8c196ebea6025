from django.urls import URLPattern, URLResolver, include, path

from listbuilder.rosters import views
from listbuilder.rosters.builder import views as builder
from listbuilder.rosters.sharing import views as sharing

app_name = "rosters"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", views.index, name="index"),
    path("", include("listbuilder.rosters.exchange.urls")),
    path("new/", views.new, name="new"),
    path("example/", views.example, name="example"),
    path("<uuid:roster_id>/", builder.page, name="builder"),
    path("<uuid:roster_id>/parts/", builder.parts, name="parts"),
    path("<uuid:roster_id>/unit-list/", builder.unit_list, name="unit_list"),
    path("<uuid:roster_id>/rename/", views.rename, name="rename"),
    path("<uuid:roster_id>/duplicate/", views.duplicate, name="duplicate"),
    path("<uuid:roster_id>/delete/", views.delete, name="delete"),
    path("<uuid:roster_id>/restore/", views.restore, name="restore"),
    path("", include("listbuilder.rosters.units.urls")),
    path("", include("listbuilder.rosters.assist.urls")),
    path("", include("listbuilder.rosters.playtest.urls")),
    path("", include("listbuilder.rosters.collection.urls")),
    path("", include("listbuilder.rosters.history.urls")),
    path("<uuid:roster_id>/share/", sharing.manage, name="share"),
]
