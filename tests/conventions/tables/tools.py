"""Small systems, written in a test."""

from textwrap import dedent

from conventions.auction import Vulnerability
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system


def compiled(*tables):
    notes = [(f"note-{n}", f"```bids\n{dedent(t).strip()}\n```") for n, t in enumerate(tables, 1)]
    return compile_system(notes)


def system_of(*tables):
    system, mistakes = compiled(*tables)
    assert mistakes == []
    return system


def mistakes_in(*tables):
    """Each with its line in the table."""
    return [(mistake.line - 1, mistake.cause) for mistake in compiled(*tables)[1]]


def at(system, auction, vul="none"):
    return system.position(read_auction(auction, Vulnerability(vul)))


def meanings(system, auction):
    return {option.call.slug: option.meaning for option in at(system, auction).options}


def bid(system, auction, hand, vul="none"):
    call = at(system, auction, vul).choose(read_hand(hand)).call
    return call and call.slug
