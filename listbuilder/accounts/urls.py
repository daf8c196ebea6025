from django.urls import path

from listbuilder.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.LogIn.as_view(), name="login"),
    path("logout/", views.log_out, name="logout"),
    path("signup/", views.sign_up, name="signup"),
    path("password/", views.change_password, name="password"),
    path("setup/<str:token>/", views.set_up, name="setup"),
]
