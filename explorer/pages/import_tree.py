"""The tree that an import gives, a bounded part at a time."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from conventions.auction import Turn
from conventions.system import Node
from conventions.tables.directives import scope_in_words
from explorer.notebooks.import_plans import Plan

MOST_CALLS = 400  # On one page, unless its first position has more.
MOST_MEANINGS = 8  # Of one call.


@dataclass
class Meaning:
    words: str
    when: str = ""  # Its seats and vulnerabilities.
    promise: str = ""
    is_own: bool = False  # Whether it is the existing system's, and not imported.


@dataclass
class Branch:
    turn: Turn
    path: str  # The calls that lead here, and this one.
    meanings: list[Meaning]
    more_meanings: int
    is_alerted: bool
    calls_after: int
    branches: list["Branch"] = field(default_factory=list)  # Empty if they are on another page.


@dataclass
class Tree:
    trail: list[tuple[Turn, str]]  # The calls before the first position, each with its path.
    branches: list[Branch]


def _branches(plan: Plan, node: Node, path: str, with_promises: bool) -> list[tuple[Branch, Node]]:
    turns = {Turn(row.reading.call, row.ours) for row in plan.rows_at(node)}
    turns.update(turn for turn, child in node.children.items() if id(child) in plan.calls_after)
    found = []
    for turn in sorted(turns, key=lambda turn: (not turn.ours, turn.call)):
        rows = [row for row in node.rows if Turn(row.reading.call, row.ours) == turn]
        # Of a call's rows for the same seats and vulnerabilities, the first stands.
        standing: dict[object, Meaning] = {}
        for row in (row for row in rows if row.reading.meaning):
            proposal = plan.proposals.get(row.source[1:]) if with_promises else None
            promise, is_own = proposal.shown if proposal else "", row.source.note not in plan.slugs
            meaning = Meaning(row.reading.meaning, scope_in_words(row.scope), promise, is_own)
            standing.setdefault((row.scope, row.reading.stated), meaning)
        meanings, child = list(standing.values()), node.children.get(turn) or Node()
        branch = Branch(
            turn,
            f"{path}-{turn.slug}" if path else turn.slug,
            meanings[:MOST_MEANINGS],
            len(meanings[MOST_MEANINGS:]),
            any(row.reading.alert for row in rows),
            plan.calls_after.get(id(child), 0),
        )
        found.append((branch, child))
    return found


def _follow(plan: Plan, slugs: Sequence[str]) -> tuple[Node, list[tuple[Turn, str]]]:
    """As far along the calls as the tree goes."""
    node, trail = plan.system.root, list[tuple[Turn, str]]()
    for depth, slug in enumerate(slugs, 1):
        turn = next((turn for turn in node.children if turn.slug == slug), None)
        if turn is None or id(node.children[turn]) not in plan.calls_after:
            break
        node = node.children[turn]
        trail.append((turn, "-".join(slugs[:depth])))
    return node, trail


def tree_at(plan: Plan, path: str, *, with_promises: bool) -> Tree:
    """The calls after a path, and as many whole positions below them as there is room for."""
    node, trail = _follow(plan, path.split("-"))
    waiting = deque(_branches(plan, node, trail[-1][1] if trail else "", with_promises))
    tree, room = Tree(trail, [branch for branch, _ in waiting]), MOST_CALLS - len(waiting)
    while waiting and room > 0:
        branch, node = waiting.popleft()
        if branch.calls_after:
            below = _branches(plan, node, branch.path, with_promises)
            branch.branches = [each for each, _ in below]
            room -= len(below)
            waiting += below
    return tree
