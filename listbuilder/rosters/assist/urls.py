from django.urls import path

from listbuilder.rosters.assist import generating, views

urlpatterns = [
    path("<uuid:roster_id>/repair/", views.repair, name="repair"),
    path("<uuid:roster_id>/fill/", views.fill, name="fill"),
    path("<uuid:roster_id>/generate/", generating.page, name="generate"),
    path("<uuid:roster_id>/generate/locks/", generating.lock, name="locks"),
    path("<uuid:roster_id>/generate/accept/", generating.accept, name="accept_army"),
]
