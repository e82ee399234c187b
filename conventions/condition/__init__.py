"""The `{…}` language: rules that test a hand, or a batch of them, and describe themselves."""

from conventions.condition.definitions import ANY_HAND, Definitions, read_condition
from conventions.condition.terms import Condition

__all__ = ["ANY_HAND", "Condition", "Definitions", "read_condition"]
