"""A relay as a note writes it, in fenced `relay` blocks.

syntax       what a definition holds
rows         reads one row of a question, of the scan or of the stops
directives   reads the lines that begin with #
reading      from the blocks of all the notes to their definitions
terms        the suits and numbers that a row's words and condition stand on
"""
