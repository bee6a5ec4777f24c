from django.urls import path

from annotation.desk import board_views, job_views, replacing_views, views

urlpatterns = [
    path("", views.campaign_home, name="campaign"),
    path("desk/", views.desk, name="desk"),
    path("desk/continue/", views.continue_work, name="continue"),
    path("overview/jobs/<int:job>/", job_views.job_page, name="job"),
    path("assignments/", board_views.board, name="board"),
    path("assignments/plan/", board_views.plan, name="plan"),
    path("assignments/hand-over/", board_views.hand_over, name="hand-over"),
    path("assignments/<int:topic>/", board_views.topic_plan, name="topic-plan"),
    path("assignments/<int:topic>/add/", board_views.assign, name="assign"),
    path("assignments/<int:topic>/remove/<int:assignment>/", board_views.unassign, name="unassign"),
    path("assignments/<int:topic>/references/", board_views.set_reference_count, name="set-reference-count"),
    path("assignments/reopen/<slug:token>/", replacing_views.reopen_reference, name="organizer-reopen"),
    path("runs/<int:run>/withdraw/", replacing_views.withdraw_run, name="withdraw-run"),
    path("runs/uploads/<int:upload>/", replacing_views.replace_run, name="replace-run"),
]
