from django.urls import path

from listbuilder.accounts import data_views, views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.LogIn.as_view(), name="login"),
    path("logout/", views.log_out, name="logout"),
    path("signup/", views.sign_up, name="signup"),
    path("password/", views.change_password, name="password"),
    path("data/", data_views.data, name="data"),
    path("data/download/", data_views.download, name="download"),
    path("delete/", data_views.delete, name="delete"),
    path("invitations/", views.invitations, name="invitations"),
    path("invitations/<int:invitation_id>/withdraw/", views.withdraw, name="withdraw"),
    path("setup/<str:token>/", views.set_up, name="setup"),
]
