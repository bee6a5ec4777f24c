from django.urls import path

from evaluation.pyramids import views

urlpatterns = [
    path("results/pyramids/<int:topic>/", views.grid, name="pyramid-grid"),
    path("results/pyramids/<int:topic>/<int:summarizer>/", views.score, name="pyramid-score"),
]
