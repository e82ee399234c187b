"""Finds the holes and contradictions in a system's notes.

report    runs every check, and orders the findings
findings  what a check reports
rows      written rows that are left out of the system
clashes   one call with two texts
checks    follows both players' hands through the system, for the next two
reach     rows that no hand reaches
holes     hands with no call
forces    forces and invitations with no answer
commonest where deals most often run out of notes
choices   shares a player's hands out among the calls of one position
"""

from conventions.audit.findings import Fault, Finding
from conventions.audit.report import ExampleDeal, audit_notes

__all__ = ["ExampleDeal", "Fault", "Finding", "audit_notes"]
