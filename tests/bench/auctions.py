"""Whole auctions: how good the contracts are, how often the notes run out, and the time taken."""

from collections import Counter
from statistics import mean, median, quantiles, stdev
from time import process_time

from conventions.auction import NORTH, WEST, Contract
from conventions.bidding import Bidding
from conventions.board import NORTH_SOUTH, usual_dealer, usual_vulnerable
from conventions.call import BIDS, DOUBLE
from conventions.deals.table import Table
from conventions.scoring import imps, score, tricks_needed
from tests.bench.tools import report
from tests.solved import solved
from tests.systems import bundled

DEALS = 1000


def north_south_score(contract, tricks, vulnerable):
    if contract is None:
        return 0
    declarer = contract.declarer
    points = score(contract, tricks[declarer, contract.bid.suit], declarer in vulnerable)
    return points if declarer in NORTH_SOUTH else -points


def best_in(bid, seat, tricks, vulnerable):
    """The score of this side's bid with its better declarer, doubled if it fails."""
    declarer = max((seat, seat.partner), key=lambda each: tricks[each, bid.suit])
    contract = Contract(bid, declarer)
    if tricks[declarer, bid.suit] < tricks_needed(contract):
        contract = contract._replace(doubled=DOUBLE)
    return north_south_score(contract, tricks, vulnerable)


def par(start, tricks):
    """The score if both sides saw all the cards, found from the highest bid down."""
    north, west = -9999, 9999  # The best that each side gets by some higher bid.
    for bid in reversed(BIDS):
        north, west = (
            max(north, min(best_in(bid, NORTH, tricks, start.vulnerable), west)),
            min(west, max(best_in(bid, WEST, tricks, start.vulnerable), north)),
        )
    if start.dealer in NORTH_SOUTH:
        return max(north, min(0, west))
    return min(west, max(0, north))


def boards(numbers):
    for number, (hands, tricks) in zip(numbers, solved(numbers), strict=True):
        yield Bidding(usual_dealer(number + 1), usual_vulnerable(number + 1)), hands, tricks


def suggested_bids(table, result):
    """The positions at which a call other than a pass was suggested, the relayer's aside."""
    bidding = result.bidding
    for index, suggestion in result.suggested.items():
        before = Bidding(bidding.dealer, bidding.vulnerable, bidding.calls[:index])
        position = table.system_of(before.player).position(before.seen_by(before.player))
        enquiry = position.enquiry
        is_relayer = enquiry and enquiry.asker == position.auction.player and not enquiry.is_over
        if suggestion.call.slug != "P" and not is_relayer:
            yield position.auction


def suggestion_times(table, result, hands):
    """Processor time for each suggestion of an auction, made again."""
    bidding = result.bidding
    for index in result.suggested:
        before = Bidding(bidding.dealer, bidding.vulnerable, bidding.calls[:index])
        began = process_time()
        table.call(before, hands[before.player])
        yield 1000 * (process_time() - began)


def with_error(values):
    return f"{mean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


def measure(slug, numbers):
    system = bundled(slug)
    lost, from_par, times, suggesting, needing = [], [], [], [], Counter()
    for start, hands, tricks in boards(numbers):
        for seat, sign, table in ((NORTH, 1, Table(system, None)), (WEST, -1, Table(None, system))):
            result = table.bid_on(start, hands)
            best = max(0, *(sign * best_in(bid, seat, tricks, start.vulnerable) for bid in BIDS))
            got = north_south_score(result.bidding.contract, tricks, start.vulnerable)
            lost.append(imps(best - sign * got))
            needing["alone"] += any(suggested_bids(table, result)) / 2
        table, began = Table(system, system), process_time()
        result = table.bid_on(start, hands)
        times.append(1000 * (process_time() - began))
        got = north_south_score(result.bidding.contract, tricks, start.vulnerable)
        suggesting += suggestion_times(table, result, hands)
        from_par.append(abs(imps(got - par(start, tricks))))
        needing["four"] += any(suggested_bids(table, result))
    report(f"{slug}, alone: IMPs short of the best contract", with_error(lost))
    report(f"{slug}, four seats: IMPs from par", with_error(from_par), "4.5")
    alone, four = (needing[each] / len(numbers) for each in ("alone", "four"))
    report("  deals with a suggested bid", f"{alone:.1%} alone, {four:.1%} with four", "5%, 15%")
    report("  a four-seat deal", f"median {median(times):.1f} ms", "3 ms")
    p99 = quantiles(suggesting, n=100)[-1]
    report("  a suggestion", f"p99 {p99:.0f} ms, worst {max(suggesting):.0f} ms", "50 ms")


def run(options):
    for slug in ("wbridge5", "strong-club"):
        measure(slug, range(DEALS))
