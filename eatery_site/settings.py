"""Django's settings. What an installation may change comes from the variables in docs/running.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from eatery_site.api_settings import API, SCHEMA
from eatery_site.environment import data_dir, generated_secret_key
from eatery_site.map_settings import leaflet_folder, map_from_environment

DATA_DIR = data_dir()
REDIS_URL = os.environ.get("REDIS_URL", "")
PUBLIC_URL = os.environ.get("EATERY_URL", "").rstrip("/")
PROXY = os.environ.get("EATERY_PROXY") or ("127.0.0.1" if PUBLIC_URL else "")
HALF_LIFE_YEARS = float(os.environ.get("EATERY_HALF_LIFE_YEARS") or 2)
MOST_PROCESSES = int(os.environ.get("EATERY_PROCESSES") or 8)
DEMO = bool(os.environ.get("EATERY_DEMO"))
PRIVATE = os.environ.get("EATERY_PRIVATE", "").lower() not in ("", "0", "false", "no")
MAP = map_from_environment()

# Lazy, so that commands which need no key, such as `analyze`, write nothing to disk.
SECRET_KEY = os.environ.get("EATERY_SECRET_KEY") or lazy(generated_secret_key, str)()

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
STATICFILES_DIRS: list[Path | tuple[str, Path]] = [ASSETS_DIR / "static"]
STATICFILES_DIRS.append(leaflet_folder())
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "photos"
MEDIA_URL = "/photos/"

database: Any = dj_database_url.parse(os.environ.get("DATABASE_URL") or "sqlite://")
if not os.environ.get("DATABASE_URL"):
    database["NAME"] = DATA_DIR / "eatery.sqlite3"
if database["ENGINE"].endswith("sqlite3"):
    database["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once on a busy database, whatever the time-out.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000",
    }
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
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")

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

# Each web process counts requests for itself, so that the limits hold while Redis is down.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}}
SPECTACULAR_SETTINGS = SCHEMA
REST_FRAMEWORK: dict[str, Any] = {
    **API,
    # The server puts a trusted proxy's client in REMOTE_ADDR. Anyone could forge the header.
    "NUM_PROXIES": 0,
    "DEFAULT_THROTTLE_RATES": {
        "anon": "1200/minute",
        "user": "3000/minute",
        "sign-in": "10/minute",
        "sign-up": "20/hour",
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
