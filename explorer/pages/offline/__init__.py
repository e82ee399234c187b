"""The offline copy: one HTML file that needs no network.

positions  writes out each position in advance, for every seat and vulnerability
packing    those, as the JSON that static/offline/ looks up
links      keeps the links of a note inside the file
page       the file
unstored   a location in a system that is not in the database
"""

from explorer.pages.offline.page import offline_copy

__all__ = ["offline_copy"]
