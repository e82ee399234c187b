"""An auction as it is at the table, from nobody's side."""

from dataclasses import dataclass

from conventions.auction import Auction, Contract, Seat, Vulnerability, is_over, objection_to
from conventions.call import Call
from conventions.errors import Illegal


@dataclass(frozen=True)
class Bidding:
    """Real calls only, in compass seats.

    >>> from conventions.auction import NORTH, SOUTH
    >>> from conventions.call import CALL
    >>> bidding = Bidding(NORTH, frozenset({NORTH, SOUTH})).then(CALL["1H"])
    >>> view = bidding.seen_by(bidding.player)
    >>> str(bidding.player), view.slug, str(view.vul)
    ('East', '(1H)', 'they')
    """

    dealer: Seat
    vulnerable: frozenset[Seat] = frozenset()
    calls: tuple[Call, ...] = ()

    @property
    def player(self) -> Seat:
        return self.dealer.after(len(self.calls))

    @property
    def finished(self) -> bool:
        return is_over(self.calls)

    def then(self, call: Call) -> "Bidding":
        """Raises Illegal."""
        if objection := objection_to(self.calls, call):
            raise Illegal(objection)
        return Bidding(self.dealer, self.vulnerable, (*self.calls, call))

    def seen_by(self, seat: Seat) -> Auction:
        """That side's view. If the other side is to call, its pass is supplied."""
        vul = Vulnerability.of(we=seat in self.vulnerable, they=seat.after() in self.vulnerable)
        we_dealt = self.dealer in (seat, seat.partner)
        return Auction(self.calls, we_dealt, vul, _checked=len(self.calls))

    @property
    def contract(self) -> Contract | None:
        contract = self.seen_by(self.dealer).contract
        return contract and contract._replace(declarer=self.dealer.after(contract.declarer))
