from django.urls import path

from annotation.judging import question_views, views
from annotation.topics.models import Task

RESPONSIVENESS, QUALITY = {"task": Task.RESPONSIVENESS}, {"task": Task.QUALITY}

urlpatterns = [
    path("desk/responsiveness/<int:topic>/", views.judge, RESPONSIVENESS, name="responsiveness"),
    path("desk/responsiveness/<int:topic>/grade/", views.grade, RESPONSIVENESS, name="responsiveness-grade"),
    path("desk/quality/<int:topic>/", views.judge, QUALITY, name="quality"),
    path("desk/quality/<int:topic>/grade/", views.grade, QUALITY, name="quality-grade"),
    path("settings/questions/", question_views.questions, name="questions"),
    path("settings/questions/form/", question_views.use_nist_form, name="use-nist-form"),
    path("settings/questions/new/", question_views.write_question, name="add-question"),
    path("settings/questions/<int:question>/", question_views.write_question, name="edit-question"),
    path("settings/questions/<int:question>/remove/", question_views.remove_question, name="remove-question"),
]
