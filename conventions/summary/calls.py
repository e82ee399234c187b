"""The summary of each call at a position."""

from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from operator import or_
from threading import Lock

from cachetools import LRUCache, cached

from conventions.call import Call
from conventions.sets.cells import every_cell
from conventions.sets.first_match import Sieve
from conventions.sets.sampling import NO_CARDS, number_in
from conventions.sets.shows import bounds_of
from conventions.summary.cutting import common_start
from conventions.summary.facts import Place, Shown
from conventions.summary.forces import with_force
from conventions.summary.line import Summary
from conventions.summary.meanings import Meant, is_in_words, said
from conventions.summary.repeats import only_repeats_words
from conventions.summary.scan import scan_summary
from conventions.system import Explained, Option, Position
from conventions.system.agreement import Reading
from conventions.system.past import Past
from conventions.system.position import stated_readings


def _in_words(option: Option) -> Summary:
    """Of a call that a convention explains, or that has no condition."""
    readings = option.readings
    if all(reading.scanned for reading in readings):
        return scan_summary([(r.scanned, r.picture) for r in readings if r.scanned])
    if len(readings) > 1:
        readings = tuple(sorted(readings, key=lambda r: -r.picture.size if r.picture else 0))
    return Summary(tuple(dict.fromkeys(reading.meaning for reading in readings if reading.meaning)))


def _from_rows(
    readings: Sequence[Reading], taken: Mapping[Reading, int], before: int, *, is_opening: bool
) -> Summary:
    """Of one call whose every row has a condition.

    `taken` has the cells that each row gets, and `before` those that the player may hold by now.
    """
    call = readings[0].call
    if not any(taken[reading] & before for reading in readings):
        before = every_cell()  # The earlier calls rule it out, so it is taken at face value.
    reached = [reading for reading in readings if taken[reading] & before]
    if not reached:
        return _in_words(Option(call, tuple(readings)))
    by_words: dict[str, int] = {}
    for reading in reached:
        by_words[reading.meaning] = by_words.get(reading.meaning, 0) | taken[reading] & before
    meanings = [Meant(words, cells) for words, cells in by_words.items() if words]
    if len(meanings) > 1:
        meanings.sort(key=lambda meant: -number_in(meant.cells, NO_CARDS))
    words = said(meanings) if meanings else []
    if all(map(only_repeats_words, reached)):
        return Summary(tuple(words))
    conditions = [reading.stated for reading in reached if reading.stated]
    shown = Shown(call, reduce(or_, by_words.values()), before, conditions)
    facts = shown.facts()
    if len(words) > 1 and not common_start(words):
        # What is left when unlike meanings are merged would be read as part of the last of them.
        facts = [fact for fact in facts if fact.place is not Place.LENGTH or fact.figures[0] >= 4]
    elif is_opening and not any(fact.place is Place.LENGTH for fact in facts):
        # A promise that is silent on shape does not say that any will do.
        facts += [] if any(reading.promise for reading in reached) else shown.length_warning()
    if len(words) == 1:
        facts = [fact for fact in facts if not is_in_words(fact, words[0])]
    return Summary(tuple(words), tuple(facts))


def _sieved(readings: Sequence[Reading]) -> dict[Reading, int]:
    sieve = Sieve()
    promised = {r: bounds_of(r.promise).may for r in readings if r.promise}
    return promised | {r: sieve.take(bounds_of(r.condition)).may for r in readings if r.condition}


def shown_before(past: Past) -> Hashable:
    """Equal for two pasts after which the same rules have the same summaries."""
    return past.player.as_stated.digest


@cached(LRUCache(1 << 11), key=lambda at: (at.rules, shown_before(at.past)), lock=Lock())
def _of_rows(position: Position) -> dict[Call, Summary]:
    """The summary of each call that only rows with conditions define."""
    readings, of_rows, is_opening = position.rules
    rows, before = set(of_rows), position.past.player.as_stated.cells
    tried = [reading for reading in readings if reading.condition]
    taken = _sieved([*tried, *(reading for reading in of_rows if reading.promise)])
    return {
        option.call: _from_rows(tested, taken, before, is_opening=is_opening)
        for option in position.options
        if (tested := stated_readings(option)) and rows.issuperset(tested)
    }


def summary_of(position: Position, option: Option) -> Summary:
    """The summary of one of our calls at a position, or of one of theirs that a row describes."""
    return with_force(_without_force(position, option), option.force)


def _without_force(position: Position, option: Option) -> Summary:
    tested = stated_readings(option)
    if not tested:
        return _in_words(option)
    if tested[0] in position.rules.of_rows:
        return _of_rows(position).get(option.call) or _in_words(option)
    if any(tested[0] in agreement.readings_of(option.call) for agreement in position.agreements):
        return _in_words(option)
    return _from_rows(tested, _sieved(tested), every_cell(), is_opening=False)


def summary_of_made(made: Explained) -> str:
    """The line for a call that was made, or "" if it has no agreement."""
    return summary_of(made.position, made.option).text if made.option else ""
