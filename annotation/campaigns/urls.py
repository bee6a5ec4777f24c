from django.urls import path

from annotation.campaigns import agreement_views, application_views, settings_views, views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/<int:member>/invite/", views.invite, name="invite"),
    path("people/<int:member>/remove/", views.set_removed, {"removed": True}, name="remove-member"),
    path("people/<int:member>/restore/", views.set_removed, {"removed": False}, name="restore-member"),
    path("people/<int:member>/", views.person, name="person"),
    path("people/<int:member>/mail/", views.mail_state, name="mail-state"),
    path("people/<int:member>/reset/", views.reset_link, name="reset-link"),
    path("people/teams/<int:team>/rename/", views.rename_team, name="rename-team"),
    path("people/applications/<int:application>/accept/", application_views.accept, name="accept-application"),
    path("people/applications/<int:application>/decline/", application_views.decline, name="decline-application"),
    path("people/agreement/", agreement_views.acceptances, name="acceptances"),
    path("settings/joining/", settings_views.joining, name="joining-settings"),
    path("about/", application_views.public_page, name="public-page"),
    path("team/", views.team, name="team"),
    path("agreement/", agreement_views.agreement, name="agreement"),
    path("agreement/<int:number>/accept/", agreement_views.accept, name="accept-agreement"),
]
