"""The site's settings, less what needs a data directory or is slow on purpose."""

from pathlib import Path
from tempfile import gettempdir

from bridgesite.settings import *  # noqa: F403
from bridgesite.settings import HOST_NAMES, STORAGES

DATA_DIR = Path(gettempdir())  # For the health check, which leaves nothing there.
HOST_NAMES = [*HOST_NAMES, "testserver"]
PASSWORD_HASHERS = [
    f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")
]
STATIC_ROOT = None
STORAGES = {
    **STORAGES,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 3600  # No file changes during a run.
WHITENOISE_USE_FINDERS = True
