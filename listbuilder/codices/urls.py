from django.urls import path

from listbuilder.codices import admin_views, views

app_name = "codices"
urlpatterns = [
    path("", views.index, name="index"),
    path("systems/<int:system_id>/", views.system, name="system"),
    path("factions/<int:faction_id>/", views.faction, name="faction"),
    path("factions/<int:faction_id>/charts/", views.charts, name="charts"),
    path("entries/<int:entry_id>/", views.entry, name="entry"),
    path("import/", admin_views.add_data, name="import"),
    path("import/check/", admin_views.check_for_updates, name="check"),
    path("import/<int:job_id>/", admin_views.job, name="job"),
    path("revisions/<slug:digest>/use/", admin_views.use_revision, name="use_revision"),
]
