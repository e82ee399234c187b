"""A status for monitors."""

import logging
import os
from contextlib import suppress
from tempfile import TemporaryFile

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bridgesite import data
from explorer.models import Notebook

logger = logging.getLogger(__name__)

_A_SAVE = 256 * 1024  # Bytes, with its history.


def _try_the_disk() -> None:
    """Raises OSError if a save would. Writing in the database would wait for its lock."""
    with TemporaryFile(dir=settings.DATA_DIR) as probe:
        if os.name == "posix":  # Where a hole costs nothing, and a file's size may be limited.
            with suppress(FileNotFoundError):
                files = settings.DATA_DIR.glob(f"{data.SQLITE_FILE}*")
                probe.seek(max((file.stat().st_size for file in files), default=0))
        probe.write(bytes(_A_SAVE))


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        Notebook.objects.exists()
    except Error:
        logger.exception("The database cannot be read")
        return JsonResponse({"status": "error", "database": "unavailable"}, status=503)
    try:
        _try_the_disk()
    except OSError as error:
        logger.error("Nothing can be written in %s: %s", settings.DATA_DIR, error.strerror)
        return JsonResponse({"status": "error", "database": "ok", "disk": "unwritable"}, status=503)
    return JsonResponse({"status": "ok", "database": "ok"})
