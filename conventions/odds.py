"""Chances in print. None of these rounds to 0% or 100% what is merely rare or likely."""

# One hand in all of them is a greater chance than this, and the error of adding floats is less.
NEGLIGIBLE = 1e-12


def percent(chance: float) -> str:
    """An exact chance.

    >>> [percent(chance) for chance in (0, 0.0004, 0.0523, 0.5, 0.996, 1)]
    ['0%', '<0.1%', '5.2%', '50%', '>99%', '100%']
    """
    if chance < NEGLIGIBLE:
        return "0%"
    if chance > 1 - NEGLIGIBLE:
        return "100%"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.99:
        return ">99%"
    return f"{chance:.1%}" if chance < 0.0995 else f"{chance:.0%}"


def about(chance: float) -> str:
    """An estimated chance. It is no finer than a whole percent, and is never certain.

    >>> [about(chance) for chance in (0, 0.005, 0.5, 0.996, 1)]
    ['<1%', '<1%', '≈50%', '>99%', '>99%']
    """
    whole = round(100 * chance)
    if whole == 0:
        return "<1%"
    return ">99%" if whole == 100 else f"≈{whole}%"


def sampled(chance: float, deals: int) -> str:
    """The share of some deals. A sample cannot show that a result is certain, or impossible.

    >>> [sampled(n / 60, 60) for n in (0, 1, 30, 59, 60)], sampled(1, 20), sampled(1, 200)
    (['<2%', '2%', '50%', '98%', '>98%'], '>95%', '>99.5%')
    """
    one_deal = 1 / max(deals, 2)
    if chance == 0:
        return f"<{in_hundred(one_deal)}%"
    return f">{in_hundred(1 - one_deal)}%" if chance == 1 else f"{in_hundred(chance)}%"


def in_hundred(chance: float) -> str:
    """A percentage without its sign, with decimals only where it would round to 0 or 100.

    >>> [in_hundred(chance) for chance in (0, 0.0003, 0.005, 0.5, 0.995, 0.9999, 1)]
    ['0', '0.03', '0.5', '50', '99.5', '99.99', '100']
    """
    for decimals in range(11):
        if 0 < round(100 * chance, decimals) < 100:
            return f"{100 * chance:.{decimals}f}"
    return f"{abs(100 * chance):.0f}"


def frequency(share: float) -> str:
    """The share of all hands that have some shapes.

    >>> [frequency(share) for share in (1e-11, 0.000031, 0.0054, 0.12931, 0.99999)]
    ['under 0.001%', '0.0031%', '0.54%', '12.93%', '>99%']
    """
    if share < 1e-5:
        return "under 0.001%"
    if share < 0.01:
        return f"{100 * share:.2g}%"
    return f"{share:.2%}" if share <= 0.99 else percent(share)
