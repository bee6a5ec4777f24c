from django.urls import path

from summarizers import views

urlpatterns = [
    path("runs/built-in/", views.systems, name="systems"),
    path("runs/built-in/<slug:system>/", views.add_run, name="add-built-in-run"),
    path("runs/<int:run>/sources/", views.sources, name="run-sources"),
    path("runs/<int:run>/update/", views.update_run, name="update-run"),
    path("runs/weights/", views.train, name="train"),
    path("runs/weights/<int:weights>/", views.weights_file, name="weights-file"),
]
