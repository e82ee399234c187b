"""The site's settings, less what needs a data directory or is slow on purpose."""

from bridgesite.settings import *  # noqa: F403
from bridgesite.settings import HOST_NAMES, STORAGES

HOST_NAMES = [*HOST_NAMES, "testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STATIC_ROOT = None
STORAGES = {
    **STORAGES,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
WHITENOISE_AUTOREFRESH = True
WHITENOISE_USE_FINDERS = True
