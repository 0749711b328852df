"""Settings come from the environment. docs/configuration.md lists each with its default."""

import os
import secrets
import warnings
from typing import Any

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from summarizer import limits
from summarizer.home import writable_home
from summarizer.site import PRODUCT_APPS

django_stubs_ext.monkeypatch()
env = environ.Env()
HOME = writable_home()


def _stored_secret_key() -> str:
    path = HOME / "secret-key"
    with FileLock(HOME / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


def _database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql:// or sqlite://.")
    try:
        with warnings.catch_warnings(action="ignore"):
            database: dict[str, Any] = env.db_url_config(url) if url else {}
    except ValueError:
        # The parser's own message may quote the password.
        raise ImproperlyConfigured("DATABASE_URL is not a valid URL.") from None
    if "postgresql" in database.get("ENGINE", ""):
        options = {"connect_timeout": 10, **database.get("OPTIONS", {})}
        return database | {"OPTIONS": options, "CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": database.get("NAME", HOME / "qfsum.sqlite3"),
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            # A transaction that began by reading could not wait for the write lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,
        },
    }


SECRET_KEY = os.environ.get("QFSUM_SECRET_KEY") or _stored_secret_key()
DEBUG = env.bool("QFSUM_DEBUG", default=False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("QFSUM_ALLOWED_HOSTS", default=[])]
DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

REDIS_URL = os.environ.get("REDIS_URL", "")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://")):
    raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://.")
# Not kombu's file transport, whose reader can take a message that is only half written.
EMBEDDED_QUEUE = HOME / "queue.sqlite3"
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{EMBEDDED_QUEUE}"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"connect_args": {"timeout": 60}}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_SOFT_TIME_LIMIT = 3600
LEASE_SECONDS = 30
MAX_ATTEMPTS = 3
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Without Redis the worker looks for more only every two seconds once its reserve is full.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
# In kilobytes. A process past it is replaced after its task.
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 600_000

INSTALLED_APPS = [
    *PRODUCT_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "summarizer.api.errors.one_format",
    "summarizer.web.middleware.protect",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "summarizer.web.middleware.SignInRequired",
    "summarizer.web.middleware.ErrorPages",
]
ROOT_URLCONF = "summarizer.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Each is counted in the database, so all web processes share it. 0 lifts a limit.
SIGN_IN_ATTEMPTS = env.int("QFSUM_SIGN_IN_ATTEMPTS", default=10)
SUBMISSIONS_PER_MINUTE = env.int("QFSUM_SUBMISSIONS_PER_MINUTE", default=120)
MAX_WAITING_JOBS = env.int("QFSUM_MAX_WAITING_JOBS", default=2_000)
AUTHENTICATION_BACKENDS = [
    "summarizer.service.accounts.AttemptLimit",
    "django.contrib.auth.backends.ModelBackend",
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "summarizer.web.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MAX_FORM_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = limits.MAX_UPLOAD_FILES
# Without it, the site offers no password reset.
EMAIL_URL = os.environ.get("QFSUM_EMAIL_URL", "")
if EMAIL_URL:
    if not EMAIL_URL.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured(
            "QFSUM_EMAIL_URL must begin with smtp://, smtp+tls:// or smtp+ssl://."
        )
    vars().update(env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("QFSUM_EMAIL_FROM") or "qfsum@localhost"
STATIC_URL = "static/"
# Served straight from the installed packages, so there is no collecting step.
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
