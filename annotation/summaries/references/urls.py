from django.urls import include, path

from annotation.summaries.references import views

of_topic = [
    path("", views.reference, name="reference"),
    path("text/", views.save_text, name="reference-text"),
    path("revisions/", views.revisions, name="reference-revisions"),
    path("choose/", views.choose, name="reference-choose"),
    path("submit/", views.submit, name="reference-submit"),
    path("reopen/", views.reopen, name="reference-own-reopen"),
    path("others/", views.show_others, name="reference-others"),
    path("read/", views.mark_read, name="reference-read"),
    path("highlight/", views.set_highlight, name="reference-highlight"),
    path("place/", views.remember_place, name="reference-place"),
]

urlpatterns = [path("desk/reference/<int:topic_id>/", include(of_topic))]
