"""Conventions that Python computes and a `#USE` line mounts. The relay has a package of its own."""
