from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.campaigns import account_views, application_views, password_views

urlpatterns = [
    path("", account_views.campaigns, name="campaigns"),
    path("sign-in/", account_views.SignInView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<slug:token>/", account_views.setup, name="setup"),
    path("join/<slug:token>/", account_views.join, name="join"),
    path("applications/<slug:token>/", application_views.application, name="application"),
    path("account/", password_views.account, name="account"),
    path("account/forgotten/", password_views.forgotten, name="forgotten-password"),
    path("account/reset/<int:account>/<int:issuer>/<slug:token>/", password_views.reset, name="reset-password"),
]
