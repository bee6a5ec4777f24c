"""Settings come from the environment. docs/installation.md lists the variables."""

import hashlib
import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from annotation.campaigns.mail_server import MailServer
from duclab.addresses import database_at, public_address
from duclab.home import home_path
from duclab.installation.secret_key import stored_secret_key

HOME = home_path()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = False
SECRET_KEY = os.environ.get("DUCLAB_SECRET_KEY") or lazy(stored_secret_key, str)()

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("DUCLAB_ALLOWED_HOSTS", "").split()]
PUBLIC_URL = os.environ.get("DUCLAB_URL", "").rstrip("/")
if PUBLIC_URL:
    public = public_address(PUBLIC_URL)
    ALLOWED_HOSTS.append(str(public.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if public.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = public.netloc
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
# HSTS for all subdomains and in browsers' preload lists binds other sites, so the domain's owner must decide on it.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

EMAIL_HOST = ""
if mail_url := os.environ.get("DUCLAB_MAIL_URL"):
    if not PUBLIC_URL:
        raise ImproperlyConfigured("DUCLAB_MAIL_URL needs DUCLAB_URL, the address that links in mail lead to")
    mail = MailServer.parse(mail_url)
    EMAIL_HOST, EMAIL_PORT, DEFAULT_FROM_EMAIL = mail.host, mail.port, mail.sender
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = mail.user, mail.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = mail.scheme == "smtp", mail.scheme == "smtps"
EMAIL_TIMEOUT = 10

database = database_at(os.environ.get("DATABASE_URL"), HOME / "duclab.sqlite3")
DATABASES = {"default": {**database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tasks_db",
    "annotation",
    "evaluation",
    "summarizers",
    "duclab.installation",
]
MIDDLEWARE = [
    "duclab.middleware.protective_headers",
    "duclab.health.answer_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "duclab.logs.log_requests",
    "duclab.failures.refuse_saves_in_json",
    "duclab.middleware.refuse_large_bodies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "duclab.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "duclab.navigation.frame",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}

SESSION_ENGINE = "annotation.campaigns.sessions"
AUTHENTICATION_BACKENDS = ["annotation.campaigns.sessions.Accounts"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "campaigns"
CSRF_FAILURE_VIEW = "duclab.failures.csrf_failure"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
# A corpus may come as a folder of single documents.
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# The address changes with the content, so browsers may keep every file for good, imported modules included.
STATICFILES_DIRS = [ASSETS / "static"]
static_content = b"".join(path.read_bytes() for path in sorted(STATICFILES_DIRS[0].rglob("*.*")))
STATIC_URL = f"/static/{hashlib.sha256(static_content).hexdigest()[:10]}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

TIME_ZONE = "UTC"
USE_I18N = False

log_level = (os.environ.get("DUCLAB_LOG") or "warning").upper()
if log_level not in ("INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured(f"DUCLAB_LOG must be info, warning or error, not {os.environ['DUCLAB_LOG']!r}")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "duclab.logs.DiscreetFormatter"}},
    "filters": {"new": {"()": "duclab.logs.NoRepeats"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": ["new"], "level": log_level}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "annotation": {"level": log_level},
        "duclab": {"level": log_level},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
