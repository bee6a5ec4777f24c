from django.urls import path

from annotation.pyramids import views
from annotation.pyramids.organizing import views as organizing
from annotation.pyramids.suggesting import views as suggesting
from annotation.topics.models import Task

urlpatterns = [
    path("desk/pyramid/<int:topic>/", views.workbench, {"task": Task.PYRAMID}, name="pyramid"),
    path("desk/review/<int:topic>/", views.workbench, {"task": Task.REVIEW}, name="review"),
    path("desk/pyramid/<int:topic>/state/", views.pyramid_state, name="pyramid-state"),
    path("desk/pyramid/<int:topic>/edit/", views.edit_pyramid, name="pyramid-edit"),
    path("desk/pyramid/<int:topic>/stage/", views.set_stage, name="pyramid-stage"),
    path("desk/pyramid/<int:topic>/suggestions/", suggesting.for_building, name="pyramid-suggestions"),
    path("desk/marking/<int:topic>/", views.marking_page, name="marking"),
    path("desk/marking/<int:topic>/suggestions/", suggesting.for_marking, name="marking-suggestions"),
    path("desk/marking/<int:topic>/<slug:token>/state/", views.marking_state, name="marking-state"),
    path("desk/marking/<int:topic>/<slug:token>/edit/", views.edit_marks, name="marking-edit"),
    path("pyramids/", organizing.overview, name="pyramids"),
    path("pyramids/suggestions/", suggesting.overview, name="suggestions"),
    path("pyramids/suggestions/decisions.csv", suggesting.decisions, name="suggestion-decisions"),
    path("pyramids/<int:topic>/", organizing.topic_page, name="pyramid-topic"),
    path("pyramids/<int:topic>/people/", organizing.set_people, name="pyramid-people"),
    path("pyramids/<int:topic>/references/", organizing.set_references, name="pyramid-references"),
    path("pyramids/<int:topic>/peers/<slug:token>/", organizing.adjudication, name="adjudication"),
    path("pyramids/<int:topic>/peers/<slug:token>/reopen/", organizing.reopen, name="reopen-adjudication"),
]
