from django.urls import path

from annotation.corpus import views

urlpatterns = [
    path("documents/", views.corpus, name="corpus"),
    path("documents/<int:pk>/", views.document, name="document"),
]
