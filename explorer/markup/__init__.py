"""A note's Markdown as HTML. Its styles are in static/notes.css, under `.prose`."""

from explorer.markup.renderer import render_note

__all__ = ["render_note"]
