"""Django's settings. What an installation may change comes from the variables in docs/running.md."""

import math
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from eatery_site.api_settings import API, SCHEMA
from eatery_site.environment import SQLITE_FILE, data_dir, positive_number, public_url
from eatery_site.mail_settings import STARTTLS, TLS, mail_from
from eatery_site.map_settings import leaflet_folder, map_from_environment
from eatery_site.postgres import TIME_OUTS
from eatery_site.proxies import LOOPBACK, proxies_from
from eatery_site.secret_key import given_key, site_key

DATA_DIR = data_dir()
REDIS_URL = os.environ.get("REDIS_URL", "")
PUBLIC_URL = public_url()
PROXIES = proxies_from(os.environ.get("EATERY_PROXY") or (LOOPBACK if PUBLIC_URL else ""))
MAIL = mail_from(os.environ.get("EATERY_MAIL", ""), PUBLIC_URL)
HALF_LIFE_YEARS = positive_number("EATERY_HALF_LIFE_YEARS", 2)
MOST_PROCESSES = math.ceil(positive_number("EATERY_PROCESSES", 8))
LEASE_SECONDS = positive_number("EATERY_LEASE_SECONDS", 30)
DEMO = bool(os.environ.get("EATERY_DEMO"))
PRIVATE = os.environ.get("EATERY_PRIVATE", "").lower() not in ("", "0", "false", "no")
MAP = map_from_environment()

# Lazy, so that commands which need no key, such as `analyze`, write nothing to disk.
SECRET_KEY = given_key() or lazy(site_key, str)()

INSTALLED_APPS = [
    "ratings",
    "annotation",
    "ratings.admin.apps.DeskConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "treebeard",
]

MIDDLEWARE = [
    "eatery_site.health.probe_by_any_name",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "eatery_site.privacy.private_site",
    "ratings.pages.forwarding.forward_merged",
]

ROOT_URLCONF = "eatery_site.urls"
WSGI_APPLICATION = "eatery_site.wsgi.application"

# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS: list[Path | tuple[str, Path]] = [ASSETS_DIR / "static", leaflet_folder()]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "ratings.models.photo_files.DatabaseStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_URL = "/photos/"

database: Any = dj_database_url.parse(os.environ.get("DATABASE_URL") or "sqlite://")
if not os.environ.get("DATABASE_URL"):
    database["NAME"] = DATA_DIR / SQLITE_FILE
if database["ENGINE"].endswith("sqlite3"):
    database["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once on a busy database, whatever the time-out.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000",
    }
else:
    database["OPTIONS"] = TIME_OUTS | database.get("OPTIONS", {})
DATABASES = {"default": database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "ratings.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "account"
LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Asking for HSTS on subdomains, and for preloading, binds hosts that are not this site's. That is not ours to do.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

if MAIL:
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = MAIL.host, MAIL.port, MAIL.user, MAIL.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = MAIL.scheme == STARTTLS, MAIL.scheme == TLS
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = MAIL.sender

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", *MAP.sources],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

# Only for API calls that a process has yet to report to the database, where all limits are counted.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}}
SPECTACULAR_SETTINGS = SCHEMA
REST_FRAMEWORK: dict[str, Any] = {
    **API,
    "DEFAULT_THROTTLE_RATES": {
        "call": "1200/minute",
        "call with a token": "3000/minute",
        "sign-in": "10/minute",
        "sign-in as one, from one address": "30/hour",
        "sign-in as one": "100/hour",
        "password": "10/minute",
        "wrong token": "10/minute",
        "sign-up": "20/hour",
        "mail": "20/hour",
        "mail to one": "5/hour",
        "photo": "60/hour",
        "upload": "60/hour",
        "review": "60/hour",
        "flag": "60/hour",
        "try": "30/minute",
    },
}

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
