import socket
import socketserver
import threading

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from annotation.campaigns.mail import send_invitation
from annotation.campaigns.mail_server import MailServer
from annotation.campaigns.models import Invitation

PERSON = {"name": "R&D writer", "role": "assessor", "email": "writer@example.org"}


@pytest.fixture
def add(client_of, campaign, organizer):
    url = reverse("people", args=[campaign.slug])
    return lambda **fields: client_of(organizer).post(url, PERSON | fields, follow=True)


@pytest.fixture
def use_smtp(mail, settings):
    def at(port):
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = port, 0.3

    return at


class PlainSmtp(socketserver.StreamRequestHandler):
    """Takes any mail, and offers no TLS."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        in_body = False
        for line in self.rfile:
            self.server.heard += line
            if line.lower() == b"data\r\n":
                in_body = True
                self.wfile.write(b"354 go on\r\n")
            elif line == b".\r\n" or not in_body:
                in_body = False
                self.wfile.write(b"250 fine\r\n")


@pytest.fixture
def smtp(use_smtp):
    with socketserver.TCPServer(("127.0.0.1", 0), PlainSmtp) as server:
        server.heard = b""
        use_smtp(server.server_address[1])
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield server


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://duc%40x.org:p%2Fw@mail.x.org", ("smtp", "mail.x.org", 587, "duc@x.org", "p/w", "duc@x.org")),
        ("smtps://u:p@mail.x.org/?from=duc+26@x.org", ("smtps", "mail.x.org", 465, "u", "p", "duc+26@x.org")),
        ("smtp+insecure://localhost:2525?from=d@x.org", ("smtp+insecure", "localhost", 2525, "", "", "d@x.org")),
    ],
)
def test_the_mail_url_is_read(url, expected):
    assert MailServer.parse(url) == expected


@pytest.mark.parametrize(
    "url",
    [
        "mail.x.org",
        "http://u:secret@x.org?from=d@x.org",
        "smtp://u:secret@x.org",
        "smtp://u:secret/word@x.org?from=d@x.org",
        "smtp://u:secret@x.org?from=d@x.org&tls=0",
    ],
)
def test_a_wrong_mail_url_is_refused_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        MailServer.parse(url)
    assert "secret" not in str(refusal.value)


def test_mail_needs_the_public_address(duclab):
    duclab.environment["DUCLAB_MAIL_URL"] = "smtp://localhost?from=d@example.org"
    assert "needs DUCLAB_URL" in duclab.run("check").stderr


def test_the_link_is_mailed_with_the_public_address_and_can_be_copied(add, mail, campaign):
    campaign.name = "Two\nlines"
    campaign.save()
    page = add()
    link = "https://duc.example.org" + reverse("join", args=[Invitation.objects.get().token])
    assert [(sent.to, sent.subject) for sent in mail] == [(["writer@example.org"], "Join Two lines")]
    assert link in mail[0].body
    assert "R&D writer" in mail[0].body
    assert link in page.text
    assert "Mailed." in page.text


def test_nothing_is_mailed_without_a_server(add, mailoutbox):
    assert "Send them their link" in add().text
    assert mailoutbox == []


def test_nothing_is_mailed_without_an_address(add, mail):
    assert "Send them their link" in add(email="").text
    assert mail == []


def test_a_repeated_task_mails_once(add, mail):
    add()
    send_invitation.call(Invitation.objects.get().pk)
    assert len(mail) == 1


def test_the_page_leaves_the_mail_to_the_worker(add, mail, settings):
    settings.TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
    assert "Mailing…" in add().text
    assert mail == []


def test_the_link_reaches_an_smtp_server(add, smtp):
    add()
    assert Invitation.objects.get().token.encode() in smtp.heard


def test_a_server_without_tls_gets_no_link(add, smtp, settings):
    settings.EMAIL_USE_TLS = True
    assert "STARTTLS" in add().text
    assert Invitation.objects.get().token.encode() not in smtp.heard


def test_a_silent_server_is_reported_and_the_link_stays(add, use_smtp):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_smtp(silent.getsockname()[1])
        page = add()
    assert "Mail failed" in page.text
    assert Invitation.objects.get().token in page.text


def test_a_corrected_address_gets_a_new_link(add, mail, client_of, campaign, organizer):
    add()
    old = Invitation.objects.get()
    url = reverse("person", args=[campaign.slug, old.member_id])
    client_of(organizer).post(url, PERSON | {"name": "Writer"})
    assert Invitation.objects.get().token == old.token
    client_of(organizer).post(url, PERSON | {"email": "right@example.org"})
    assert Invitation.objects.get().token != old.token
    assert [sent.to for sent in mail] == [["writer@example.org"], ["right@example.org"]]
