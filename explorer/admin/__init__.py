"""Where systems, notes and examples are edited. Importing a module registers its models."""

from explorer.admin import accounts, notes, systems

__all__ = ["accounts", "notes", "systems"]
