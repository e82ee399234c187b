"""A contract against its alternatives: how the estimate compares with the solver, and the time."""

from itertools import count, islice
from statistics import mean, median
from time import process_time

from conventions.auction import EAST, WEST
from conventions.bidding import Bidding
from conventions.board import EAST_WEST, Board, usual_dealer, usual_vulnerable
from conventions.deals.placing import Placing, place
from conventions.deals.review import Review
from conventions.deals.table import Table
from tests.bench.auctions import with_error
from tests.bench.tools import report
from tests.solved import deal
from tests.systems import bundled

WORTH_BIDDING = 22  # HCP, where the opponents are silent.


def boards(system):
    """Each is bid by the system, and every other one by opponents who play it too."""
    numbers = count()
    for turn in count():
        them = system if turn % 2 else None
        for number in numbers:
            hands = deal(number)
            if them or hands[WEST].hcp + hands[EAST].hcp >= WORTH_BIDDING:
                break
        start = Bidding(usual_dealer(number + 1), usual_vulnerable(number + 1))
        calls = Table(them, system).bid_on(start, hands).bidding.calls
        board = Board(number, start.dealer, start.vulnerable, hands, calls)
        yield Review(system, board, EAST_WEST), them


def run(options):
    system, pairs, estimating, solving = bundled("wbridge5"), [], [], []
    for review, them in islice(boards(system), options.boards):
        began = process_time()
        estimate = place(system, review.auction, review.hands, them)
        estimate.verdict  # noqa: B018
        estimating.append(1000 * (process_time() - began))
        began = process_time()
        pairs.append((estimate, Placing(estimate.trial.solve_more(seconds=600))))
        solving.append(process_time() - began)

    def share(test):
        return f"{sum(test(*pair) for pair in pairs)} of {len(pairs)}"

    errors = [estimate.imps_lost - solved.imps_lost for estimate, solved in pairs]
    times = f"median {median(estimating):.0f} ms, worst {max(estimating):.0f} ms"
    report("The estimate, processor time", times, "500 ms")
    times = f"median {median(solving):.1f} s, worst {max(solving):.1f} s"
    report(f"Solving {pairs[0][1].deals} deals, processor time", times)
    report(
        "They agree on whether a contract is faulted", share(lambda e, s: e.is_good == s.is_good)
    )
    report("  only the estimate faults it", share(lambda e, s: s.is_good and not e.is_good))
    report("  only the solver faults it", share(lambda e, s: e.is_good and not s.is_good))
    report("  both fault it", share(lambda e, s: not e.is_good and not s.is_good))
    report("IMPs lost, by the solver", f"{mean(solved.imps_lost for _, solved in pairs):.2f}")
    report("  the estimate's error, either way", with_error([abs(each) for each in errors]))
    report("  its bias", with_error(errors))
