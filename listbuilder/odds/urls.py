from django.urls import path

from listbuilder.odds import views

app_name = "odds"
urlpatterns = [
    path("", views.index, name="index"),
    path("armies/", views.armies, name="armies"),
    path("armies/grid/", views.grid, name="grid"),
    path("rosters/<uuid:roster_id>/", views.roster, name="roster"),
    path("rosters/<uuid:roster_id>/typical/<path:selection_id>/", views.typical, name="typical"),
]
