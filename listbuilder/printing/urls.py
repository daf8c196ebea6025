from django.urls import path

from listbuilder.printing import views

app_name = "printing"
urlpatterns = [
    path("<uuid:roster_id>/", views.preview, name="preview"),
    path("<uuid:roster_id>/pdf/", views.pdf, name="pdf"),
]
