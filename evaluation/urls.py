from django.urls import include, path

from evaluation.automatic import views as automatic
from evaluation.findings import views as findings
from evaluation.findings.references import views as references
from evaluation.releases import views as releases
from evaluation.results import views

urlpatterns = [
    path("results/", views.results, name="results"),
    path("results/score/", views.score, name="score"),
    path("results/budget/", references.budget, name="study-budget"),
    path("results/summarizers/<slug:code>/", views.summarizer, name="results-summarizer"),
    path("results/topics/<slug:key>/", views.grid, name="results-grid"),
    path("results/topics/<slug:key>/<slug:code>/", views.summary, name="results-summary"),
    path("results/findings/<slug:page>/", findings.finding, name="finding"),
    path("results/findings/<slug:page>/<slug:key>.<slug:extension>", findings.download, name="finding-file"),
    path("results/report/", findings.report, name="report"),
    path("results/released/", releases.latest, name="released"),
    path("results/released/<int:number>/", views.results, name="release"),
    path("results/released/<int:number>/summarizers/<slug:code>/", views.summarizer, name="release-summarizer"),
    path("results/released/<int:number>/topics/<slug:key>/", views.grid, name="release-grid"),
    path("results/released/<int:number>/topics/<slug:key>/<slug:code>/", views.summary, name="release-summary"),
    path("results/released/<int:number>/findings/<slug:page>/", findings.finding, name="release-finding"),
    path(
        "results/released/<int:number>/findings/<slug:page>/<slug:key>.<slug:extension>",
        findings.download,
        name="release-finding-file",
    ),
    path("results/automatic/", automatic.automatic, name="automatic-scores"),
    path("results/released/<int:number>/report/", findings.report, name="release-report"),
    path("", include("evaluation.pyramids.urls")),
    path("trials/", releases.trials, name="trials"),
    path("trials/<int:trial>/", releases.trial, name="trial"),
]
