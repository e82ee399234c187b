"""An estimate of the tricks that two hands take, with no solver, and what contracts then score.

features   what is counted in the two hands
estimate   adds up their weights, which `python -m tests.fit_tricks` fitted, into tricks
prospects  turns tricks into expected scores
"""
