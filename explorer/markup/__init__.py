"""A note's Markdown as HTML. Its styles are in static/notes.css, under `.prose`."""

from explorer.markup.renderer import lay_out, render_note

__all__ = ["lay_out", "render_note"]
