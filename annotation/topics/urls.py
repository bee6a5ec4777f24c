from django.urls import path

from annotation.topics import views, workbench_views

urlpatterns = [
    path("topics/", views.topics, name="topics"),
    path("topics/start/", views.start, name="start-topic"),
    path("topics/trec/<int:trec_topic>/claim/", views.claim, name="claim-topic"),
    path("topics/<int:topic>/give-up/", views.give_up, name="give-up-topic"),
    path("topics/<int:topic>/take-up/", views.take_up, name="take-up-topic"),
    path("topics/<int:topic>/withdraw/", views.withdraw, name="withdraw-topic"),
    path("topics/<int:topic>/send-back/", views.send_back, name="send-back-topic"),
    path("topics/<int:topic>/earlier/", views.earlier_texts, name="topic-earlier-texts"),
    path("topics/<int:topic>/correct/", views.correct, name="correct-topic"),
    path("topics/<int:topic>/", workbench_views.topic, name="topic"),
    # The page's scripts address these relative to the page.
    path("topics/<int:topic>/candidates/", workbench_views.candidates, name="topic-candidates"),
    path("topics/<int:topic>/hits/", workbench_views.hits, name="topic-hits"),
    path("topics/<int:topic>/document/", workbench_views.document, name="topic-document"),
    path("topics/<int:topic>/duplicates/", workbench_views.duplicates, name="topic-duplicates"),
    path("topics/<int:topic>/mark/", workbench_views.save_mark, name="topic-mark"),
    path("topics/<int:topic>/text/", workbench_views.save_text, name="topic-text"),
    path("topics/<int:topic>/place/", workbench_views.save_place, name="topic-place"),
    path("topics/<int:topic>/submit/", workbench_views.submit, name="submit-topic"),
]
