from django.urls import URLPattern, URLResolver, include, path

from annotation.campaigns import token_views
from duclab.api.site import api
from duclab.organizing import release_views, views

in_campaign: list[URLPattern | URLResolver] = [
    path("overview/", views.overview, name="overview"),
    path("overview/activities/<slug:kind>/", views.switch_activity, name="switch-activity"),
    path("overview/import/", views.import_page, name="import"),
    path("topics/<int:topic>/approve/", views.approve_topic, name="approve-topic"),
    path("results/export.zip", release_views.export, name="export"),
    path("results/releases/", release_views.releases, name="releases"),
    path("results/releases/sharing/", release_views.sharing, name="sharing"),
    path("results/released/<int:number>/files.zip", release_views.release_files, name="release-files"),
    path("tokens/", token_views.tokens, name="tokens"),
    path("tokens/<int:token>/revoke/", token_views.revoke, name="revoke-token"),
    path("settings/", views.settings, name="settings"),
    path("", include("annotation.campaigns.urls")),
    path("", include("annotation.corpus.urls")),
    path("", include("annotation.topics.urls")),
    path("", include("annotation.summaries.references.urls")),
    path("", include("annotation.summaries.runs.urls")),
    path("", include("annotation.judging.urls")),
    path("", include("annotation.pyramids.urls")),
    path("", include("annotation.desk.urls")),
    path("", include("evaluation.urls")),
    path("", include("summarizers.urls")),
]

handler500 = "duclab.failures.server_error"
urlpatterns = [
    path("", include("annotation.campaigns.account_urls")),
    path("api/", api.urls),
    path("new/", views.new_campaign, name="new-campaign"),
    path("c/<slug:campaign>/", include(in_campaign)),
]
