"""Joins two edits of one text, line by line."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from diff_match_patch import diff_match_patch

from explorer.notebooks.diff import common_ends

MINE, BETWEEN, THEIRS = "<<<<<<< your lines", "======= their lines", ">>>>>>> end of the clash"


class Merged(NamedTuple):
    text: str
    clashes: int  # Each stands in the text both ways, between the three marks.


class _Side(IntEnum):
    MINE = 0
    THEIRS = 1


class _Change(NamedTuple):
    """New lines in place of the original's lines[start:end]."""

    start: int
    end: int
    lines: list[str]

    @property
    def keeps_length(self) -> bool:
        return len(self.lines) == self.end - self.start

    def meets(self, later: "_Change") -> bool:
        """Whether the two changes touch the same lines.

        Neighbours are apart, unless one only adds lines where the other adds or removes some.
        Then nothing says which come first, or which row the new ones continue.
        """
        if self.end != later.start:
            return self.end > later.start
        one_only_adds = self.start == self.end or later.start == later.end
        return one_only_adds and not (self.keeps_length or later.keeps_length)


def _changes(old: str, new: str) -> Iterator[_Change]:
    differ = diff_match_patch()  # After a second it calls what is left rewritten, which is safe.
    was, now, lines = differ.diff_linesToChars(old + "\n", new + "\n")
    start = end = 0
    added: list[str] = []
    for kind, codes in [*differ.diff_main(was, now, False), (differ.DIFF_EQUAL, "")]:
        if kind == differ.DIFF_INSERT:
            added += [lines[ord(code)].removesuffix("\n") for code in codes]
        elif kind == differ.DIFF_DELETE:
            end += len(codes)
        else:
            if added or start < end:
                yield _Change(start, end, added)
            start = end = end + len(codes)
            added = []


class _Stretch:
    """Lines of the original, with each editor's changes to them."""

    def __init__(self, first: _Change) -> None:
        self.start, self.last = first.start, first
        self.sides: dict[_Side, list[_Change]] = {side: [] for side in _Side}

    def add(self, change: _Change, side: _Side) -> None:
        self.sides[side].append(change)
        if change.end >= self.last.end:
            self.last = change

    def edited(self, original: list[str], side: _Side) -> list[str]:
        lines, done = [], self.start
        for change in self.sides[side]:
            lines += original[done : change.start] + change.lines
            done = change.end
        return lines + original[done : self.last.end]


def _stretches(base: str, mine: str, theirs: str) -> list[_Stretch]:
    changes = [(change, _Side.MINE) for change in _changes(base, mine)]
    changes += [(change, _Side.THEIRS) for change in _changes(base, theirs)]
    stretches: list[_Stretch] = []
    for change, side in sorted(changes):
        if not (stretches and stretches[-1].last.meets(change)):
            stretches.append(_Stretch(change))
        stretches[-1].add(change, side)
    return stretches


def _both_ways(mine: list[str], theirs: list[str]) -> list[str]:
    """Both versions between marks. Lines that start or end both stay outside."""
    start, shared = common_ends(mine, theirs)
    my_end, their_end = len(mine) - shared, len(theirs) - shared
    clash = [MINE, *mine[start:my_end], BETWEEN, *theirs[start:their_end], THEIRS]
    return mine[:start] + clash + mine[my_end:]


def merge(base: str, mine: str, theirs: str) -> Merged:
    """`base` with both edits. No line that either editor wrote is left out."""
    original = base.split("\n")
    lines: list[str] = []
    done = clashes = 0
    for stretch in _stretches(base, mine, theirs):
        lines += original[done : stretch.start]
        done = stretch.last.end
        was = original[stretch.start : done]
        my_lines = stretch.edited(original, _Side.MINE)
        their_lines = stretch.edited(original, _Side.THEIRS)
        if their_lines in (was, my_lines):
            lines += my_lines
        elif my_lines == was:
            lines += their_lines
        else:
            lines += _both_ways(my_lines, their_lines)
            clashes += 1
    return Merged("\n".join(lines + original[done:]), clashes)


def taken_back(before: str, after: str, now: str) -> tuple[str, int]:
    """`now` without an edit that changed lines in place, and how many of its lines had to stay.

    Those are the ones that have been edited again since.

    >>> taken_back("a\\nb\\nc", "A\\nB\\nc", "new\\nA\\nB!\\nc")
    ('new\\na\\nB!\\nc', 1)
    """
    old, edited = before.split("\n"), after.split("\n")
    lines: list[str] = []
    done = stayed = 0
    for start, end, added in _changes(after, now):
        lines += old[done:start] + added
        restored = set(added)
        pairs = zip(old[start:end], edited[start:end], strict=True)
        stayed += sum(earlier != line and earlier not in restored for earlier, line in pairs)
        done = end
    return "\n".join(lines + old[done:]), stayed


def first_mark(text: str) -> int | None:
    """The number of the first line that still marks a clash."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() in (MINE, BETWEEN, THEIRS):
            return number
    return None
