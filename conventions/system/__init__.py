"""The one interface to a partnership's agreements, whether tables or conventions give them.

`System.position` gives the `Position` after an auction. That lists the `Option`s for the next call,
chooses one for a hand, and says who is asking (`Enquiry`) and what each has shown (`Inference`).
"""

from conventions.system.cases import Case
from conventions.system.enquiry import Enquiry, Stage
from conventions.system.inference import Inference
from conventions.system.option import Option
from conventions.system.position import Explained, Position
from conventions.system.scope import ANYWHERE, SITUATIONS, Scope, Situation
from conventions.system.system import System
from conventions.system.trie import Mount, Node, Row, Source
from conventions.system.walk import Visit

__all__ = [
    "ANYWHERE",
    "SITUATIONS",
    "Case",
    "Enquiry",
    "Explained",
    "Inference",
    "Mount",
    "Node",
    "Option",
    "Position",
    "Row",
    "Scope",
    "Situation",
    "Source",
    "Stage",
    "System",
    "Visit",
]
