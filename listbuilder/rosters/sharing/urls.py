"""What a link reaches. Its address is short, to keep a QR code coarse."""

from django.urls import path

from listbuilder.rosters.sharing import views

app_name = "shared"
urlpatterns = [
    path("<slug:token>/", views.page, name="page"),
    path("<slug:token>/preview.png", views.picture, name="picture"),
    path("<slug:token>/pdf/", views.pdf, name="pdf"),
    path("<slug:token>/copy/", views.copy, name="copy"),
    path("<slug:token>/export/<slug:key>/", views.download, name="download"),
]
