"""The templates' filters and tags."""
