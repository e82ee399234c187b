"""The computed conventions that `#USE name` can mount."""

from conventions.agreement import Convention
from conventions.relay import Relay

CONVENTIONS: dict[str, type[Convention]] = {"relay": Relay}
