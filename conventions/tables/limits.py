"""How large tables may grow. Sizes are counted before anything is built."""

from collections.abc import Mapping
from typing import TypeVar

MAX_SEQUENCES = 500_000
MAX_DEPTH = 100  # calls in one sequence
MAX_PASTE_DEPTH = 30  # pastes within pastes
MAX_LINK_DEPTH = 20  # links to positions that are themselves links
MAX_PASTE_GROWTH = 500  # characters that replacements may add to one line

TOO_LARGE = f"this would take the system past {MAX_SEQUENCES:,} sequences"

Part = TypeVar("Part")


def too_large(sizes: Mapping[Part, int]) -> list[Part]:
    """The parts to refuse, so that the rest keeps within MAX_SEQUENCES."""
    refused = [part for part, size in sizes.items() if size > MAX_SEQUENCES]
    rest = [part for part, size in sizes.items() if size <= MAX_SEQUENCES]
    total = sum(sizes[part] for part in rest)
    if total > MAX_SEQUENCES:
        # They share the blame. Stopping just under the limit would make the refusal slow.
        rest.sort(key=sizes.__getitem__)
        while total > MAX_SEQUENCES // 10:
            refused.append(rest.pop())
            total -= sizes[refused[-1]]
    return refused
