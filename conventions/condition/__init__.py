"""The `{…}` language: rules that test a hand, or a batch of them, and describe themselves."""

from conventions.condition.definitions import Definitions, read_condition
from conventions.condition.terms import ANY_HAND, Condition

__all__ = ["ANY_HAND", "Condition", "Definitions", "read_condition"]
