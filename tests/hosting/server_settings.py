"""For a server that starts quickly, and that a test can kill in the middle of a transaction."""

import os
import signal

from django.apps import apps
from django.db.models.signals import post_save

from bridgesite.settings import *  # noqa: F403
from tests.settings import PASSWORD_HASHERS, STORAGES  # noqa: F401

FATAL = "Kill the server here"


def _die(sender, **_):
    """The note is written and its version is not, so this is the worst moment."""
    if sender.__name__ != "Revision":
        return
    if apps.get_model("explorer.Note").objects.filter(body__contains=FATAL).exists():
        os.kill(os.getpid(), signal.SIGKILL)


post_save.connect(_die)
