"""What a partnership may change on its `#USE relay` line."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from conventions.errors import Unreadable
from conventions.lazy import cached_property
from conventions.sets.exact import ANY_STRENGTH, HandSet, strengths
from conventions.wording import listed

Order = tuple[str, ...]
SUPER_CONTROLS = 4  # A super-positive has more, or just so many and `super_hcp`.


@dataclass(frozen=True)
class Settings:
    positive_hcp: int = 8
    super_hcp: int = 13
    one_suiter: Order = ("5332", "6331", "7231", "7321", "7330")
    one_suiter_equal: Order = ("6322", "7222")
    one_suiter_high_equal: Order = ("6223", "6232")
    two_suiter: Order = ("5431", "6421", "6430", "7420")
    two_suiter_equal: Order = ("7411", "5422")
    long_legged: Order = ("5521", "5530", "6520")
    long_legged_equal: Order = ("5611", "6511")
    three_suiter: Order = ("4441", "4450", "4540", "5440")

    @staticmethod
    def read(written: Mapping[str, str]) -> "Settings":
        """The settings of a `#USE` line, over the defaults. Raises Unreadable.

        >>> Settings.read({"two_suiter_equal": "5422,7411"}).two_suiter_equal
        ('5422', '7411')
        """
        values: dict[str, Any] = asdict(Settings())
        for name, text in written.items():
            if name not in values:
                raise Unreadable(f"the relay has no setting “{name}”, only {listed([*values])}")
            if isinstance(values[name], int):
                if text not in map(str, range(1, 31)):
                    raise Unreadable(f"{name} is a number from 1 to 30, not “{text}”")
                values[name] = int(text)
            else:
                order = tuple(text.split(","))
                if sorted(order) != sorted(values[name]):
                    patterns = ",".join(values[name])
                    raise Unreadable(f"{name} is {patterns} in any order, not “{text}”")
                values[name] = order
        return Settings(**values)

    @cached_property
    def positive(self) -> HandSet:
        return HandSet(strengths=strengths(lambda c, hcp: c > 0 and hcp >= self.positive_hcp))

    @cached_property
    def negative(self) -> HandSet:
        return HandSet(strengths=ANY_STRENGTH ^ self.positive.strengths)

    @cached_property
    def super_positive(self) -> HandSet:
        return HandSet(strengths=strengths(self._is_super_positive))

    def _is_super_positive(self, controls: int, hcp: int) -> bool:
        if controls == SUPER_CONTROLS:
            return hcp >= self.super_hcp
        return controls > SUPER_CONTROLS

    @cached_property
    def ordinary(self) -> HandSet:
        """Every hand that is not a super-positive."""
        return HandSet(strengths=ANY_STRENGTH ^ self.super_positive.strengths)
