from django.urls import path

from listbuilder.rosters.history import views

urlpatterns = [
    path("compare/", views.compare, name="compare"),
    path("<uuid:roster_id>/history/", views.page, name="history"),
    path("<uuid:roster_id>/history/name/", views.name_current, name="name_version"),
    path("<uuid:roster_id>/history/restore/", views.restore, name="restore_version"),
    path("<uuid:roster_id>/history/<int:version_id>/", views.change_version, name="kept_version"),
]
