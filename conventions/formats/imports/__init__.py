"""What the readers of a pair's notes share. `formats/notes.py` picks the reader.

`choices` is what the pair has said about the files, `upload` unpacks and decodes them, and
`looks` tells their format, and `titles` finds the title of pasted text. A reader
gathers its text into notes with `chapters`, and returns what `result` describes.
"""
