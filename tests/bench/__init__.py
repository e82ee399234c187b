"""`make bench`: every speed figure in docs/performance.md. Nothing here runs as a test."""
