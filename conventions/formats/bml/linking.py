"""Gives a link to each auction whose rows, or whose own meaning, point to another."""

from collections.abc import Container, Sequence

from conventions.formats.bml.links import link_for, pointer_in
from conventions.formats.bml.routes import Ambiguity, Calls, Meant, Reached
from conventions.formats.bml.words import word_of
from conventions.tables.syntax import WrittenRow


def _is_for_every_bid(row: WrittenRow, parents: Sequence[Reached]) -> bool:
    """Whether it is our `others`, or the like. A link cannot leave out some of the bids."""
    word = word_of(row)
    if word is None or len(row.patterns) > 1 or not row.patterns[0].ours or row.children:
        return False
    if not (word.is_wide or word.word == "link") or word.highest or word.level:
        return False
    legal = (call for each in parents for call in each.route.expansion.auction.legal_calls())
    return word.lowest is None or not any(call.is_bid and call < word.lowest for call in legal)


def _is_notrump_overcall(call: Meant) -> bool:
    bids = [turn for turn in call.sequence if turn.ours and turn.call.is_bid]
    return bids == [call.sequence[-1]] and bids[0].call.suit is None


class Linker:
    """Links one table. `answered` has the auctions that we have a call after."""

    def __init__(self, answered: Container[Calls], doubts: list[Ambiguity]) -> None:
        self.answered, self.doubts = answered, doubts
        self.linked: list[Meant] = []
        self.rows: set[WrittenRow] = set()  # Those that stand for a link, and for no call.

    def _link(self, row: WrittenRow, call: Meant) -> None:
        last = call.route.turns[-1]
        own = last.call if last.ours and row is call.row else None
        call.link = link_for(row, call.route.expansion, self.answered, own)
        if call.link:
            self.linked.append(call)

    def takes(self, row: WrittenRow, parents: Sequence[Reached]) -> bool:
        """Whether a row such as `others = system on` has been made a link."""
        pointer = pointer_in(row.meaning) if row.is_general else None
        if pointer is None or not _is_for_every_bid(row, parents):
            return False
        for parent in parents:
            if isinstance(parent, Meant) and not parent.link:
                self._link(row, parent)
        unlinked = sum(parent.link is None for parent in parents)
        if unlinked == len(parents):
            cause = "read as the meaning of each bid, since it names no table here to link to"
        elif unlinked:
            cause = "read as a link, which some of its auctions have no table for"
        else:
            cause = "" if pointer.is_alone else "read as a link, so its other words are only text"
        if cause:
            self.doubts.append(Ambiguity(row, cause))
        if unlinked < len(parents):
            self.rows.add(row)
        return row in self.rows

    def link_after(self, row: WrittenRow, calls: Sequence[Meant]) -> None:
        """Links what follows a call whose own meaning points to another auction.

        In `2D = transfer, system on` the words are about that bid, and not about the replies.
        """
        pointer, last = pointer_in(row.meaning), row.patterns[-1]
        if pointer and not (last.is_general and last.ours):
            for call in calls:
                if pointer.is_alone or not last.ours or _is_notrump_overcall(call):
                    self._link(row, call)
