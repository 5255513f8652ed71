"""Importing these creates no file, and refuses nothing: `hosting.checks` reports a wrong value."""

from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from games.pages.lan_address import own_addresses, own_ipv6_addresses
from mastermind_site import environment, languages

PACKAGE = Path(__file__).resolve().parent

DATA_DIR = environment.data_path()
SECRET_KEY = SimpleLazyObject(lambda: environment.secret_key(DATA_DIR))
DEBUG = environment.setting("DEBUG") == "1"
PUBLIC_URL = environment.or_else(environment.public_url, "")
CONTACT = environment.or_else(environment.contact, "")
LISTENING_ON = environment.setting("HOST", "127.0.0.1")

INSTALLED_APPS = [
    "daphne",
    "servestatic",
    "django.contrib.staticfiles",
    "scoring",
    "challenges",  # before `games`, whose templates it extends
    "games",
    "notifications",
    "mastermind_site.hosting",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "mastermind_site.hosting.static_files.FromMemory",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "mastermind_site.urls"
ASGI_APPLICATION = "mastermind_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "mastermind.sqlite3",
        "OPTIONS": {
            # WAL alone still fails when a transaction upgrades from reading to writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "factory": environment.SqliteConnection,
            # Without `fullfsync`, macOS leaves commits and checkpoints in the drive's cache.
            "init_command": (
                "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; "
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }
}
# With a wrong DATABASE_URL there is no database at all, so that nothing is written to SQLite.
NO_DATABASE = ("", "", {"ENGINE": "django.db.backends.dummy"})
DATABASE_URL, REDIS_URL, SHARED_DATABASE = environment.or_else(
    environment.shared_storage, NO_DATABASE
)
DATABASE_THREADS = 1  # SQLite has one writer at a time anyway
PEERS = "games.realtime.peers.Peers"
if SHARED_DATABASE:
    DATABASES["default"] = SHARED_DATABASE
    DATABASE_THREADS = 2
if REDIS_URL:
    PEERS = "games.realtime.redis_peers.RedisPeers"

RATE_LIMITS = environment.setting("RATE_LIMITS").lower() != "off"
MOST_SOCKETS = 20_000
PUSH_ORIGINS = environment.or_else(environment.push_origins, [])
SOLVER_QUEUES = {"play": 64, "reviews": 200, "coach": 200}

LANGUAGE_CODE = "en"
LANGUAGES = languages.LANGUAGES
LOCALE_PATHS = [PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [PACKAGE / "static"]
STORAGES = {"staticfiles": {"BACKEND": "mastermind_site.hosting.static_files.HashedStorage"}}
SERVESTATIC_ALLOW_ALL_ORIGINS = False

# On a home network the server goes by names that it can't know. That is safe: cookies belong to
# one name, and no link is ever sent to anyone but the browser that asked.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = []
OWN_ADDRESSES = own_addresses() + own_ipv6_addresses()
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain http
if PUBLIC_URL:
    PUBLIC_HOST = PUBLIC_URL.partition("://")[2]
    LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
    ALLOWED_HOSTS = [split_domain_port(PUBLIC_HOST)[0], *LOCAL_HOSTS, *OWN_ADDRESSES]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    PORT = environment.or_else(environment.port, 0)
    CSRF_TRUSTED_ORIGINS += [f"http://{host}:{PORT}" for host in LOCAL_HOSTS]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    MIDDLEWARE.insert(0, "mastermind_site.hosting.local_cookies.plain_on_localhost")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, PUBLIC_HOST
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = False  # the domain's owner decides those
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
TRUSTED_PROXIES = environment.or_else(environment.trusted_proxies, [])
METRICS_FROM = environment.or_else(environment.metrics_from, [])
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "games.views.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"  # "no-referrer" would break the CSRF check
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "filters": {"brief": {"()": "mastermind_site.logs.OneLine"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "daphne": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
