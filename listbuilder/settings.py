"""Settings, read from the environment. docs/settings.md lists the variables."""

import os
import sys
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from listbuilder import environment as env
from listbuilder import secret_key

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

_PACKAGE = Path(__file__).resolve().parent
# The wheel holds templates/ and static/ inside the package; a checkout holds them beside it.
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

ROLLCALL_HOME = (
    Path(env.text("ROLLCALL_HOME") or user_data_path("rollcall", appauthor=False))
    .expanduser()
    .absolute()
)
ROLLCALL_URL = env.site("ROLLCALL_URL")
ROLLCALL_PROCESSES = env.count("ROLLCALL_PROCESSES", min(CORES, 2))
ROLLCALL_THREADS = env.count("ROLLCALL_THREADS", 8)
ROLLCALL_CACHE_MB = env.count("ROLLCALL_CACHE_MB", 400)
ROLLCALL_API_RATE = env.count("ROLLCALL_API_RATE", 120)
ROLLCALL_RATE_FACTOR = env.factor("ROLLCALL_RATE_FACTOR")
ROLLCALL_TIME_FACTOR = env.factor("ROLLCALL_TIME_FACTOR")
ROLLCALL_WORK_ASIDE = env.switch("ROLLCALL_WORK_ASIDE", True)
ROLLCALL_SIGN_UP = env.choice("ROLLCALL_SIGN_UP", "open", "invitation", "closed")
ROLLCALL_GUESTS = env.switch("ROLLCALL_GUESTS", True)
ROLLCALL_GUEST_DAYS = env.count("ROLLCALL_GUEST_DAYS", 180, 365)  # A session lasts no longer.
ROLLCALL_IMPORT_HOSTS = env.names("ROLLCALL_IMPORT_HOSTS")
ROLLCALL_GITHUB_API = env.text("ROLLCALL_GITHUB_API", "https://api.github.com").rstrip("/")

DEBUG = env.switch("ROLLCALL_DEBUG", False)
ROLLCALL_SECRET_KEY = env.text("ROLLCALL_SECRET_KEY")
SECRET_KEY = ROLLCALL_SECRET_KEY or secret_key.when_needed()

# Django's list cannot say "any IP address", which is how a phone reaches a laptop at the club, so
# listbuilder.middleware.known_hosts does the checking.
ALLOWED_HOSTS = ["*"]
ROLLCALL_ALLOWED_HOSTS = env.names("ROLLCALL_ALLOWED_HOSTS")
if ROLLCALL_URL:
    ROLLCALL_ALLOWED_HOSTS.append(urlsplit(ROLLCALL_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [ROLLCALL_URL]

_HTTPS = ROLLCALL_URL.startswith("https://")
ROLLCALL_TRUSTED_PROXY = env.text("ROLLCALL_TRUSTED_PROXY", "127.0.0.1" if _HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_REDIRECT_EXEMPT = ["^health$"]  # A probe on the same machine does not pass the proxy.
SECURE_HSTS_SECONDS = 31_536_000 if _HTTPS else 0
# HSTS for subdomains, and preloading, bind a whole domain: its owner's choice, made at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tasks",
    "listbuilder.work",  # Before django_tasks_db, whose worker it replaces.
    "django_tasks_db",
    "listbuilder",
    "listbuilder.accounts",
    "listbuilder.codices",
    "listbuilder.rosters",
    "listbuilder.printing",
    "listbuilder.odds",
    "listbuilder.leagues",
    "listbuilder.editor",
    "listbuilder.maps",
    "listbuilder.battles",
    "listbuilder.trials",
    "listbuilder.api",
    "listbuilder.backups",
]

MIDDLEWARE = [
    "listbuilder.hosting.logs.request_lines",
    "listbuilder.middleware.known_hosts",
    "django.middleware.security.SecurityMiddleware",
    "listbuilder.hosting.static_files.StaticFiles",
    "listbuilder.hosting.faults.UnfitValues",
    "listbuilder.work.middleware.CostlyWork",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "listbuilder.accounts.middleware.Guests",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "listbuilder.middleware.htmx_messages",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "listbuilder.urls"
WSGI_APPLICATION = "listbuilder.wsgi.application"

_PARTIALS = "template_partials.templatetags.partials"
_LOADERS = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            # Set up by hand: template_partials' own app would import Django's admin at every start.
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _LOADERS)],
                )
            ],
            "libraries": {"partials": _PARTIALS},
            "builtins": [_PARTIALS, "django.templatetags.static", "listbuilder.templatetags.ui"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "listbuilder.form_renderer.FormRenderer"

_database = env.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": ROLLCALL_HOME / "rollcall.sqlite3",
}
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # IMMEDIATE takes the write lock up front, so writers queue instead of failing midway.
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
else:
    # A database that has gone silent must fail a request, and not hold its thread for good.
    _PATIENCE = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 30_000}
    _database["OPTIONS"] = {**_PATIENCE, **_database.get("OPTIONS", {})}
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **_database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Any queue's name is taken here; listbuilder.work.tasks lists those that are served.
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest's session is the only key to their rosters.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "listbuilder.views.csrf_failure"

# Name and address together, since a whole club shares one address on tournament day.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "listbuilder.accounts.throttling.attempted_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Browsers log an error for this header on plain HTTP, as on a club's own network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None
# A pasted list may be 5 MB, and form encoding can triple it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 2_000

STATIC_URL = "/static/"
# Swagger UI comes with django-ninja. As an installed app, that would be imported by every command.
_NINJA = Path(getattr(find_spec("ninja"), "origin", "")).parent
STATICFILES_DIRS = [ASSETS_DIR / "static", _NINJA / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # For addresses without the digest that this storage gives them.
STORAGES = {"staticfiles": {"BACKEND": "listbuilder.hosting.static_files.Storage"}}

ROLLCALL_SENDS_MAIL = bool(env.text("EMAIL_URL"))
globals().update(env.mail_server("EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.text("ROLLCALL_FROM_EMAIL", "Rollcall <rollcall@localhost>")
EMAIL_TIMEOUT = 20

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = env.time_zone("ROLLCALL_TIME_ZONE")

_LOG_LEVEL = env.choice("ROLLCALL_LOG_LEVEL", "warning", "debug", "info", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "listbuilder.hosting.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s",
        }
    },
    "filters": {"outage": {"()": "listbuilder.hosting.logs.NotAnOutage"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    # The level is for Rollcall's own lines: below a warning, libraries quote what users sent.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "rollcall": {"level": _LOG_LEVEL},
        "listbuilder": {"level": _LOG_LEVEL},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["outage"]},
        "waitress.queue": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},  # It would add a line to a refused restore's one message.
        "fontTools": {"level": "ERROR"},
    },
}
