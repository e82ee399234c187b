"""A rule that tests a hand, or a batch of them, and describes itself."""

from conventions.condition.grammar import Definitions, read_condition
from conventions.condition.terms import Condition

__all__ = ["Condition", "Definitions", "read_condition"]
