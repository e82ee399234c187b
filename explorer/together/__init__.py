"""A table for two: starting one, sitting at it, calling, and what its pages are given."""
