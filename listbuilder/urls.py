"""Where each app is mounted."""

from django.urls import include, path

from listbuilder import views
from listbuilder.hosting import faults, health

handler500 = faults.server_error

urlpatterns = [
    path("", views.home, name="home"),
    path("favicon.ico", views.favicon),
    path("health", health.health, name="health"),
    path("accounts/", include("listbuilder.accounts.urls")),
    path("data/", include("listbuilder.codices.urls")),
    path("rosters/", include("listbuilder.rosters.urls")),
    path("r/", include("listbuilder.rosters.sharing.urls")),
    path("", include("listbuilder.rosters.offline.urls")),
    path("print/", include("listbuilder.printing.urls")),
    path("odds/", include("listbuilder.odds.urls")),
    path("battles/", include("listbuilder.battles.urls")),
    path("maps/", include("listbuilder.maps.urls")),
    path("", include("listbuilder.trials.urls")),
    path("", include("listbuilder.api.urls")),
    path("", include("listbuilder.editor.urls")),
    path("", include("listbuilder.leagues.urls")),
]
