"""Settings. Operators change them through the environment: see docs/hosting.md."""

import sys
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from farkelsite.config import addresses, assets, data_dir, environment, languages, redis_keys

DEBUG = environment.switch("FARKEL_DEBUG", default=False)
DATA_DIR = data_dir.prepare(environment.text("FARKEL_DATA_DIR"))
SECRET_KEY = environment.text("FARKEL_SECRET_KEY") or data_dir.secret_key(DATA_DIR)
# Release 0.1.0 passed over such a key, and signed sessions with the data folder's.
if SECRET_KEY.startswith("$") and (DATA_DIR / "secret_key").exists():
    SECRET_KEY_FALLBACKS = [data_dir.secret_key(DATA_DIR)]
RATE_LIMITS = environment.switch("FARKEL_RATE_LIMITS", default=True)
AUTO_SOLVE = environment.switch("FARKEL_AUTO_SOLVE", default=True)
try:
    PACE = float(environment.text("FARKEL_PACE") or 1)
    if not 0 <= PACE <= 100:
        raise ValueError
except ValueError:
    raise ImproperlyConfigured("FARKEL_PACE must be a number from 0 to 100.") from None

# Addresses

PUBLIC_URL = addresses.origin_of(environment.text("FARKEL_PUBLIC_URL"))
addresses.require_published(PUBLIC_URL, environment.text("FARKEL_CADDY_PORT").strip())
LISTEN_HOST = environment.text("FARKEL_LISTEN_HOST") or "127.0.0.1"  # set by `farkel serve`
# Set by `farkel serve --share`, under which `addresses.move_site_to` changes some of these.
SHARED = environment.switch("FARKEL_SHARED", default=False)
ALLOWED_HOSTS = addresses.allowed_hosts(LISTEN_HOST, PUBLIC_URL)
if PUBLIC_URL:
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = addresses.trusted_proxies(environment.text("FARKEL_TRUSTED_PROXIES"), PUBLIC_URL)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = [
        "security.W008",  # `browser_security.https_redirect` does the redirecting
        # HSTS for subdomains, and preloading, would bind the operator's other sites too.
        "security.W005",
        "security.W021",
    ]
DATA_UPLOAD_MAX_MEMORY_SIZE = 128 * 1024
# On Windows, Daphne's event loop fails for good once it watches more than 512 sockets.
MOST_CONNECTIONS = 450 if sys.platform == "win32" else None
METRICS_TOKEN = environment.text("FARKEL_METRICS_TOKEN").strip()

# Storage and messaging

_database_url = environment.url(
    "DATABASE_URL", ["postgres", "postgresql", "sqlite"], "postgres://user:password@host/database"
)
DATABASES: dict[str, dict[str, Any]] = {
    "default": environ.Env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "farkel.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A transaction that starts as a reader fails at once when it needs to write, timeout or not.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    # For pages. The process's threads have their own connections, so a move never waits for one.
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": 10,
        "timeout": 5,
        # Give up and start afresh, or the pause between tries doubles all through an outage.
        "reconnect_timeout": 2,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.url("REDIS_URL", ["redis", "rediss", "unix"], "redis://host")
REDIS_PREFIX = redis_keys.prefix(SECRET_KEY, REDIS_URL)
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "farkelsite.server.channel_layer.RedisLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2, "socket_timeout": 2}],
            "prefix": REDIS_PREFIX,
        },
    }
    if REDIS_URL
    else {
        # One channel carries all of a process's messages, for as long as it runs.
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        "CONFIG": {"capacity": 100_000, "expiry": 10**9, "group_expiry": 10**9},
    }
}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": REDIS_PREFIX,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

# The application

INSTALLED_APPS = [
    "farkelsite",
    "daphne",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "ninja",  # so that the API's own page loads nothing from a CDN
    "axes",
    "farkelsite.accounts",
    "games",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "farkelsite.http.browser_security.content_security_policy",
    "farkelsite.http.browser_security.https_redirect",
    "farkelsite.http.static_files.StaticFilesMiddleware",
    "farkelsite.http.lines.LinesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "farkelsite.http.repeated_forms.RepeatedForms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "farkelsite.http.language.use_players_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "games.web.pasted_links.forgive_pasted_links",
    "farkelsite.accounts.visits.note_page_visits",
    "farkelsite.http.one_thread.stay_on_one_thread",
]
ROOT_URLCONF = "farkelsite.urls"
ASGI_APPLICATION = "farkelsite.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [assets.TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "farkelsite.accounts.bans.notice",
                "farkelsite.http.home_screen.installing",
            ],
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = languages.ENGLISH
LANGUAGES = languages.offered()
LOCALE_PATHS = [languages.LOCALE_DIR]
FORMAT_MODULE_PATH = "farkelsite.locale"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
CSRF_FAILURE_VIEW = "farkelsite.http.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

STATIC_URL = f"/static/{assets.static_digest()}/"
STATICFILES_DIRS = [assets.STATIC_DIR]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_AUTOREFRESH = DEBUG or "runserver" in sys.argv
SERVESTATIC_MAX_AGE = 0

# Accounts

AUTH_USER_MODEL = "accounts.Player"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
PASSWORD_HASHERS = ["farkelsite.accounts.hashing.QueuedArgon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "farkelsite.accounts.passwords.UnlikeTheAccount"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_RESET_TIMEOUT = 60 * 60

# Name and address together: by default, one person's slips would lock out a whole household.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "farkelsite.accounts.lockout.name_tried"
AXES_CLIENT_IP_CALLABLE = "farkelsite.accounts.lockout.address_tried_from"
AXES_LOCKOUT_CALLABLE = "farkelsite.accounts.lockout.locked_out"
AXES_DISABLE_ACCESS_LOG = True
# Axes keeps the rest of a form that failed.
AXES_SENSITIVE_PARAMETERS = ["email", "old_password", "new_password1", "new_password2"]

# Notifications, and mail, which is also for resetting passwords

PUSH_ORIGINS = addresses.push_origins(environment.text("FARKEL_PUSH_ORIGINS"))
vars().update(_mail := environment.mail())
MAIL_IS_SET_UP = bool(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    environment.text("FARKEL_EMAIL_FROM")
    or f"farkel@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "farkelsite.ops.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "axes": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},
        # The visitor is told which setting to change; a traceback adds nothing.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
