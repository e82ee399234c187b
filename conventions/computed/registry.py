"""The computed conventions that `#USE name` can mount."""

from conventions.computed.gerber import Gerber
from conventions.computed.judgement import Judgement
from conventions.computed.keycard import Keycard
from conventions.relay import Relay
from conventions.system.agreement import Convention

CONVENTIONS: dict[str, type[Convention]] = {
    "gerber": Gerber,
    "judgement": Judgement,
    "keycard": Keycard,
    "relay": Relay,
}
