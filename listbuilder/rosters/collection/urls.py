from django.urls import path

from listbuilder.rosters.collection import views

urlpatterns = [
    path("collection/", views.index, name="collection"),
    path("collection/save/", views.save, name="save_holding"),
    path("collection/<int:faction_id>/", views.faction_models, name="faction_models"),
    path("<uuid:roster_id>/models/", views.roster_models, name="models"),
]
