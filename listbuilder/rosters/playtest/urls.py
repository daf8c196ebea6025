from django.urls import path

from listbuilder.rosters.playtest import gambit_views, plan_views

urlpatterns = [
    path("<uuid:roster_id>/stratagems/", plan_views.plan, name="playtest"),
    path("gambit/", gambit_views.gambit, name="gambit"),
]
