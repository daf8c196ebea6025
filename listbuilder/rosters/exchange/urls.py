from django.urls import path

from listbuilder.rosters.exchange import exporting, importing, updating

urlpatterns = [
    path("import/", importing.page, name="import"),
    path("<uuid:roster_id>/export/", exporting.page, name="export"),
    path("<uuid:roster_id>/export/<slug:key>/", exporting.download, name="download"),
    path("<uuid:roster_id>/update/", updating.page, name="update"),
]
