"""Agreements written as bid tables: BML in the fenced `bids` blocks of Markdown notes.

Text goes through `fences`, `lines` and `outline` to become `written` tables. `trie` expands those,
following `patterns` through `places` and taking each call's Reading from `meanings`.
"""

from conventions.tables.compiler import Mistake, compile_system

__all__ = ["Mistake", "compile_system"]
