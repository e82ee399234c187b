"""For a server that starts quickly, and that a test can kill in the middle of a transaction."""

import os
import signal

from django.db.models.signals import post_save

from bridgesite.settings import *  # noqa: F403
from tests.settings import PASSWORD_HASHERS, STORAGES  # noqa: F401

FATAL = "Kill the server here"


def _die(sender, instance, **_):
    """The note is written and its version is not, so this is the worst moment."""
    if sender.__name__ == "Note" and FATAL in instance.body:
        os.kill(os.getpid(), signal.SIGKILL)


post_save.connect(_die)
