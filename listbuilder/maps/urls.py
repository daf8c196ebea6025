from django.urls import path

from listbuilder.maps import views

app_name = "maps"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("<uuid:map_id>/", views.edit, name="edit"),
    path("<uuid:map_id>/save/", views.save, name="save"),
    path("<uuid:map_id>/delete/", views.delete, name="delete"),
]
