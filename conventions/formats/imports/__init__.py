"""What the readers of a pair's notes share. `formats/notes.py` picks the reader.

`choices` is what the pair has said about the files, and `upload` unpacks and decodes them. A reader
gathers its text into notes with `chapters`, and returns what `result` describes.
"""
