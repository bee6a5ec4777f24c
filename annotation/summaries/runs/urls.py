from django.urls import path

from annotation.summaries.runs import organizer_views, views

urlpatterns = [
    path("submission/", views.submission, name="submission"),
    path("submission/test-set.zip", views.download_topics, name="test-set"),
    path("submission/<int:upload>/", views.upload, name="upload"),
    path("submission/<int:upload>/file", views.uploaded_file, name="uploaded-file"),
    path("runs/", organizer_views.runs, name="runs"),
    path("runs/practice/", organizer_views.choose_practice, name="choose-practice"),
    path("runs/<int:run>/restore/", organizer_views.restore, name="restore-run"),
    path("runs/teams/<int:team>/", organizer_views.extend, name="extend-deadline"),
]
