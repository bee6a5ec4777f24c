import pytest
from django.contrib.auth.hashers import make_password

from annotation.campaigns.applications import PublicPage


@pytest.fixture
def mail(db, settings, mailoutbox):
    """A site that sends mail, and what it has sent. `db` comes first, since it replaces the outbox."""
    settings.EMAIL_HOST, settings.PUBLIC_URL = "127.0.0.1", "https://duc.example.org"
    return mailoutbox


@pytest.fixture
def user(assessor):
    assessor.user.password, assessor.user.email = make_password("tide-and-timber"), "writer@example.org"
    assessor.user.save()
    return assessor.user


@pytest.fixture
def public_page(campaign):
    return PublicPage.objects.create(campaign=campaign, is_shown=True, description="Summarize <b>news</b>.")
