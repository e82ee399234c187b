"""One set of settings, safe as it stands. docs/hosting.md lists the environment variables."""

import socket
from datetime import timedelta
from pathlib import Path

from bridgesite import data, environment

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and the manual in this package; a checkout, beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data.directory()

DEBUG = False
SECRET_KEY = data.secret_key()

PUBLIC_URL = environment.public_url()
if PUBLIC_URL:
    ALLOWED_HOSTS = HOST_NAMES = [PUBLIC_URL.host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.origin]
else:
    # ALLOWED_HOSTS cannot say "any IP address", so `middleware.own_hosts_only` does the checking.
    ALLOWED_HOSTS = ["*"]
    _machine = socket.gethostname().lower()
    HOST_NAMES = ["localhost", _machine, _machine.split(".")[0], f"{_machine.split('.')[0]}.local"]

if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind other sites of the club for years.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Where other devices reach this site, such as "http://192.168.1.20:8000". `serve` sets it, and
# leaves it empty while it listens on loopback alone.
LAN_ORIGIN = ""

INSTALLED_APPS = [
    "explorer",
    "bridgesite.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "reversion",
    "template_partials",
]

MIDDLEWARE = [
    "bridgesite.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "bridgesite.middleware.own_hosts_only",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "explorer.admin.rescue.KeepTypedText",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "explorer.access.private_pages",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "bridgesite.urls"
WSGI_APPLICATION = "bridgesite.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "bridgesite.rendering.Templates",
        "NAME": "django",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By name and address together, so that one partner's typing cannot lock out the other.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "key"]
SECURE_REFERRER_POLICY = "same-origin"
# Browsers share cookies between ports, so Django's usual names would clash with other local sites.
SESSION_COOKIE_NAME = "auction_explorer_session"
CSRF_COOKIE_NAME = "auction_explorer_csrf"

# Room for the longest note even if it is all suit symbols, which a form sends as nine bytes each.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # The most that an import takes.

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A mistyped auction is not the server's fault.
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request has to wait.
    },
}
