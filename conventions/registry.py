"""The computed conventions that `#USE name` can mount."""

from conventions.agreement import Convention
from conventions.gerber import Gerber
from conventions.judgement import Judgement
from conventions.keycard import Keycard
from conventions.relay import Relay

CONVENTIONS: dict[str, type[Convention]] = {
    "gerber": Gerber,
    "judgement": Judgement,
    "keycard": Keycard,
    "relay": Relay,
}
