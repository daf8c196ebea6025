from django.urls import URLPattern

app_name = "codices"
urlpatterns: list[URLPattern] = []
