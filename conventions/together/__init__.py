"""Boards that a pair bids together. Seats here are the board's own: the pair may sit either way."""
