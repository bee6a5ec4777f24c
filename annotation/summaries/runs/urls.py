from django.urls import path

from annotation.summaries.runs import views

urlpatterns = [
    path("submission/", views.submission, name="submission"),
    path("submission/test-set.zip", views.download_topics, name="test-set"),
    path("submission/<int:upload>/", views.upload, name="upload"),
    path("runs/", views.runs, name="runs"),
]
