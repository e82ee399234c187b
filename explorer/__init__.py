"""The Django app: stored notes and examples, and the pages that show them."""
