from django.urls import path

import duclab.urls
from annotation.campaigns.account_views import SignInView
from duclab.demo import views

handler500 = duclab.urls.handler500
urlpatterns = [
    path("sign-in/", views.choose_role, name="sign-in"),
    path("sign-in/password/", SignInView.as_view(), name="password-sign-in"),
    *duclab.urls.urlpatterns,
]
