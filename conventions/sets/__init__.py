"""Sets of hands: counted exactly, bounded by cells, tested in batches, and sampled."""
