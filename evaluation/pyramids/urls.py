from django.urls import path

from evaluation.pyramids import views

urlpatterns = [path("pyramids/suggestions/bias/", views.bias, name="suggestion-bias")]
