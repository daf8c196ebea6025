from django.urls import path

from listbuilder.rosters.units import views

urlpatterns = [
    path("<uuid:roster_id>/units/<path:selection_id>/correct/", views.correct, name="correct"),
]
