"""Reads the promise that a meaning states. It may be looser than the words, but never tighter."""

from conventions.words.promise import braces_for
from conventions.words.spoken import Spoken

__all__ = ["Spoken", "braces_for"]
