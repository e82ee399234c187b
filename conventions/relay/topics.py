"""The rules that every relay has. A note with one of these slugs is shown beside its steps."""

from enum import StrEnum


class Topic(StrEnum):
    RELAY = "relay"
    ZOOM = "zoom"
    MIRROR = "mirror"  # A definition puts this tag on each step that turns the next answer round.
    LIES = "lies"
    INTERFERENCE = "interference"
