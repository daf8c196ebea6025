from django.urls import path

from listbuilder.trials import views

app_name = "trials"
urlpatterns = [
    path("rosters/<uuid:roster_id>/tests/", views.roster, name="roster"),
    path("tests/<uuid:trial_id>/", views.trial, name="trial"),
    path("tests/<uuid:trial_id>/stop/", views.stop, name="stop"),
    path("tests/<uuid:trial_id>/resume/", views.resume, name="resume"),
    path("tests/<uuid:trial_id>/delete/", views.delete, name="delete"),
]
