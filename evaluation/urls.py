from django.urls import path

from evaluation import views

urlpatterns = [
    path("results/", views.results, name="results"),
    path("results/score/", views.score, name="score"),
]
