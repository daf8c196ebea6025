from django.urls import URLPattern, URLResolver, path

from listbuilder.rosters import views

app_name = "rosters"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", views.index, name="index"),
    path("<uuid:roster_id>/", views.builder, name="builder"),
]
