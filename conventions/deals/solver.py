"""Double dummy play, by the DDS library inside the optional endplay package."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from threading import Lock

from conventions.auction import SEATS, Seat
from conventions.call import Strain
from conventions.hand import Hand

Deal = Mapping[Seat, Hand]
Solve = Callable[[Deal, Strain, Seat], int]

# Two threads in DDS at once give wrong tricks, or crash the process.
_lock = Lock()


class Busy(Exception):
    """Another thread has the solver."""


class NotInstalled(Exception):
    """endplay cannot be imported."""


@cache
def is_installed() -> bool:
    """It does not import the solver."""
    return find_spec("endplay") is not None


@cache
def _load() -> Solve:
    """Imports the solver. endplay is slow to import, so only those who solve pay for it."""
    try:
        from endplay import _dds, types
        from endplay.dds.solve import SolveMode, solve_board
    except ImportError as error:
        raise NotInstalled from error
    _dds.SetMaxThreads(1)  # Otherwise DDS sets memory aside for every core.

    def tricks(deal: Deal, strain: Strain, declarer: Seat) -> int:
        layout = types.Deal(
            "W:" + " ".join(str(deal[seat]) for seat in SEATS),
            first=types.Player[declarer.after().name.lower()],
            trump=types.Denom.nt if strain is None else types.Denom[strain.plural],
        )
        # DDS counts the tricks of the side on lead. It runs on this thread, without the GIL.
        return 13 - max((won for _, won in solve_board(layout, SolveMode.OptimalOne)), default=0)

    return tricks


@contextmanager
def solver() -> Iterator[Solve]:
    """Lends a function that counts declarer's tricks. Raises Busy or NotInstalled; never waits."""
    if not _lock.acquire(blocking=False):
        raise Busy
    try:
        yield _load()
    finally:
        _lock.release()
