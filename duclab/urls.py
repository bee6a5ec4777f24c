from django.urls import include, path

in_campaign = [
    path("", include("annotation.campaigns.urls")),
    path("", include("annotation.corpus.urls")),
    path("", include("annotation.topics.urls")),
    path("", include("annotation.summaries.references.urls")),
    path("", include("annotation.summaries.runs.urls")),
    path("", include("annotation.judging.urls")),
    path("", include("annotation.pyramids.urls")),
    path("", include("annotation.desk.urls")),
    path("", include("evaluation.urls")),
    path("", include("evaluation.pyramids.urls")),
]

urlpatterns = [
    path("", include("annotation.campaigns.account_urls")),
    path("c/<slug:campaign>/", include(in_campaign)),
]
