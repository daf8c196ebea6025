from django.urls import include, path, re_path
from django.views.generic import RedirectView

from listbuilder.api import views
from listbuilder.api.gate import gate
from listbuilder.api.v1 import routes

_pages = [
    path("accounts/tokens/", views.token_page, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke, name="revoke"),
    path("api/v1/docs", views.reference, name="reference"),
    re_path(r"^api/?(?:v1/?(?:docs/)?)?$", RedirectView.as_view(pattern_name="api:reference")),
]

urlpatterns = [
    path("", include((_pages, "api"))),
    path("api/v1/", routes.urls()),
    re_path(r"^api/", gate(routes.no_such_route)),
]
