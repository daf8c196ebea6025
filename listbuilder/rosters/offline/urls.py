from django.urls import path

from listbuilder.rosters.offline import views

app_name = "offline"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.worker, name="worker"),
    path("offline/", views.saved_list, name="list"),
    path("offline/icon-<int:size>.png", views.icon, name="icon"),
    path("offline/shell/", views.saved_list_shell, name="shell"),
    path("offline/stamps/", views.stamps, name="stamps"),
    path("offline/copy/", views.saved_copy, name="copy"),
]
