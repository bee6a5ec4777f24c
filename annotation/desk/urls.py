from django.urls import path

from annotation.desk import job_views, views

urlpatterns = [
    path("", views.campaign_home, name="campaign"),
    path("jobs/<int:job>/", job_views.job_page, name="job"),
]
