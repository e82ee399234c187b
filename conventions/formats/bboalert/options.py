"""The blocks of a file that can be switched: by the pair, or by seat and vulnerability."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from conventions.system.scope import SITUATIONS, Situation

Situations = frozenset[Situation]
EVERYWHERE: Situations = frozenset(SITUATIONS)

_TAG = re.compile(r"@([1-4vnVN])")


@dataclass(eq=False)
class Option:
    name: str
    where: Situations
    group: str  # The name of the first of those that exclude each other.
    is_on: bool = False
    records: int = 0

    @property
    def only_says_where(self) -> bool:
        """Whether its name tells no more than #SEAT and #VUL do."""
        return bool(_TAG.search(self.name)) and len(_TAG.sub("", self.name).split()) < 2


@cache
def in_seat(seat: int) -> Situations:
    return frozenset(each for each in SITUATIONS if each.seat == seat)


def _where(name: str) -> Situations:
    tags = set(_TAG.findall(name))

    def allows(these: str, tag: str) -> bool:
        return tag in tags or tags.isdisjoint(these)

    return frozenset(
        each
        for each in SITUATIONS
        if allows("1234", str(each.seat))
        and allows("vn", "v" if each.vul.we else "n")
        and allows("VN", "V" if each.vul.they else "N")
    )


def read_options(names: Iterable[str], picked: Mapping[str, bool]) -> dict[str, Option]:
    """The options of these names, less the separators, each switched on or off.

    Neighbours that share a first word exclude each other, unless their tags differ: then the board
    chooses between them. The first of a group is on, unless the pair has picked otherwise.
    """
    options: dict[str, Option] = {}
    groups: dict[str, list[Option]] = {}
    first_word = ""
    neighbours: dict[Situations, str] = {}
    for name in dict.fromkeys(names):
        if name.split()[0] != first_word or "@s" in name:
            first_word, neighbours = name.split()[0], {}
        if "@s" not in name:
            where = _where(name)
            options[name] = option = Option(name, where, neighbours.setdefault(where, name))
            groups.setdefault(option.group, []).append(option)
    for group in groups.values():
        chosen = next((option for option in group if picked.get(option.name)), group[0])
        chosen.is_on = picked.get(chosen.name, True)
    return options
