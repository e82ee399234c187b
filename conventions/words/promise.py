"""The braces that a meaning's words justify."""

from conventions.call import CALL, PASS, Call
from conventions.condition.grammar import MAX_LENGTH
from conventions.words.facts import GAME_FORCING, TAGS, written
from conventions.words.meaning import facts_of
from conventions.words.spoken import Spoken
from conventions.words.term import Term
from conventions.words.terms import terms_of
from conventions.words.tokens import tokens_of
from conventions.words.unnamed import with_suits_named, with_units

LONGEST_MEANING = 1000  # Characters. So long a text surely qualifies whatever it states.
_LONGEST_PROMISE = MAX_LENGTH // 4


def _is_game(call: Call) -> bool:
    return call >= CALL["3N"] and call not in (CALL["4C"], CALL["4D"])


def terms_in(spoken: Spoken) -> list[Term]:
    terms = terms_of(tokens_of(spoken.words), spoken)
    return with_suits_named(with_units(terms, spoken), spoken)


def braces_for(spoken: Spoken) -> str:
    """The text between a row's braces, or "" if nothing is safe to say.

    >>> braces_for(Spoken("GF, 5+♦ 4+♣, may have a void", None, True, False))
    'game forcing'
    >>> braces_for(Spoken("(14)15-17, balanced", CALL["1N"], False, False))
    '~ hcp 14-17, balanced'
    """
    if len(spoken.words) > LONGEST_MEANING:
        return ""
    facts = facts_of(terms_in(spoken), spoken)
    is_game_forcing = any(fact[0][0].what == GAME_FORCING for fact in facts)
    # Of a game bid, "GF" gives the strength: partner may pass.
    if spoken.call == PASS or (is_game_forcing and spoken.call and _is_game(spoken.call)):
        facts = tuple(fact for fact in facts if fact[0][0].what not in TAGS)
    braces = written(facts)
    return braces if len(braces) <= _LONGEST_PROMISE else ""
