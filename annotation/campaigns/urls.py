from django.urls import path

from annotation.campaigns import agreement_views, views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/<int:member>/invite/", views.invite, name="invite"),
    path("people/<int:member>/remove/", views.set_removed, {"removed": True}, name="remove-member"),
    path("people/<int:member>/restore/", views.set_removed, {"removed": False}, name="restore-member"),
    path("agreement/", agreement_views.agreement, name="agreement"),
    path("agreement/<int:number>/accept/", agreement_views.accept, name="accept-agreement"),
]
