"""The arguments of #SEAT, #USE and the other directives. Each reader raises Unreadable."""

import re

from conventions.auction import Vulnerability
from conventions.errors import Unreadable
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Pattern, read_head
from conventions.tables.syntax import Define, Link, Use

_SEAT_NAMES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_IS_VULNERABLE = {"Y": {True}, "N": {False}, "0": {True, False}}


def read_seats(text: str) -> frozenset[int]:
    digits = re.sub(r"[\s,/]", "", text)
    if digits == "0":
        return ANYWHERE.seats
    if not re.fullmatch("[1-4]+", digits):
        raise Unreadable(f"#SEAT takes seats from 1 to 4, such as 34, or 0 for any; not “{text}”")
    return frozenset(map(int, digits))


def read_vulnerabilities(text: str) -> frozenset[Vulnerability]:
    letters = text.replace(" ", "").upper()
    if not re.fullmatch("[YN0]{2}", letters):
        raise Unreadable(f"#VUL takes Y, N or 0 for us and then for them, such as Y0; not “{text}”")
    we, they = (_IS_VULNERABLE[letter] for letter in letters)
    return frozenset(vul for vul in Vulnerability if vul.we in we and vul.they in they)


def read_use(text: str) -> Use:
    if not text:
        raise Unreadable("#USE needs the name of a convention")
    name, *words = re.sub(r" ?([=,]) ?", r"\1", " ".join(text.split())).split()
    settings = {}
    for word in words:
        setting, _, value = word.partition("=")
        if not setting or not value:
            raise Unreadable(f"“{word}” should be written setting=value")
        if setting in settings:
            raise Unreadable(f"“{setting}” is set twice")
        settings[setting] = value
    return Use(name.lower(), settings)


def read_define(text: str) -> Define:
    found = re.fullmatch(r"([^\s={]+)[\s=]*\{([^{}]*)\}", text)
    if found is None:
        raise Unreadable("#DEFINE takes a name and a condition: #DEFINE weak {hcp 0-7}")
    return Define(found[1], found[2])


def read_link(line: str) -> Link:
    """Reads a whole `#SYSTEM ON` or `#AS AFTER` line."""
    line = " ".join(line.split())
    if re.fullmatch(r"(?i)#systems? on", line):
        return Link(())
    found = re.fullmatch(r"(?i)#as after (?:an? )?(.+?)(?: opening)?", line)
    head = read_head(found[1]) if found else None
    if head is None:
        raise Unreadable("a link is written #SYSTEM ON, or with an auction: #AS AFTER 1N-2C")
    return Link(head.patterns)


def read_priority(text: str) -> tuple[Pattern | None, ...]:
    patterns: list[Pattern | None] = []
    for word in re.findall(r"[^\s,;>]+", text):
        head = read_head(word)
        if word.lower() == "others":
            patterns.append(None)
        elif head and len(head.patterns) == 1 and head.patterns[0].ours:
            patterns += head.patterns
        else:
            raise Unreadable(f"“{word}” is not one of our calls, as in #PRIORITY 1N 1S 1H")
    if not any(patterns):
        raise Unreadable("#PRIORITY needs the calls to try first, as in #PRIORITY 1N 1S 1H")
    return tuple(patterns)


def scope_in_words(scope: Scope, around: Scope = ANYWHERE) -> str:
    """How the scope differs from the one around it.

    >>> scope_in_words(Scope(read_seats("34"), read_vulnerabilities("Y0")))
    'Opened in 3rd or 4th seat, we are vulnerable'
    """
    parts = []
    if scope.seats != around.seats:
        seats = " or ".join(_SEAT_NAMES[seat] for seat in sorted(scope.seats))
        parts.append(f"opened in {'any' if scope.seats == ANYWHERE.seats else seats} seat")
    if scope.vuls != around.vuls:
        parts += _vulnerabilities_in_words(scope.vuls)
    return ", ".join(parts).capitalize()


def _vulnerabilities_in_words(vuls: frozenset[Vulnerability]) -> list[str]:
    parts = []
    for side, states in (("we", {vul.we for vul in vuls}), ("they", {vul.they for vul in vuls})):
        if states == {True}:
            parts.append(f"{side} are vulnerable")
        elif states == {False}:
            parts.append(f"{side} are not vulnerable")
    return parts or ["at any vulnerability"]
