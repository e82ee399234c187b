"""Finds the fenced blocks of a note, with the same parser that renders it."""

from typing import NamedTuple

from markdown_it.token import Token

from conventions.lazy import cached_by_text
from conventions.tables.markdown import BLOCKS_ONLY


class Fence(NamedTuple):
    """A fenced block. For "```steps all", `kind` is "steps" and `words` is ("all",)."""

    kind: str
    words: tuple[str, ...]
    line: int  # of its first line of content, counted from 1
    content: str

    @staticmethod
    def of(token: Token) -> "Fence":
        assert token.map is not None
        kind, *words = token.info.lower().split() or [""]
        return Fence(kind, tuple(words), token.map[0] + 2, token.content)


NoteFence = tuple[str, Fence]  # a note's slug, and one of its blocks


@cached_by_text
def fences(body: str) -> tuple[Fence, ...]:
    if "```" not in body and "~~~" not in body:
        return ()
    return tuple(Fence.of(token) for token in BLOCKS_ONLY.parse(body) if token.type == "fence")


def relay_blocks(body: str) -> list[Fence]:
    return [fence for fence in fences(body) if fence.kind == "relay"]


def bids_blocks(body: str) -> list[Fence]:
    return [fence for fence in fences(body) if fence.kind == "bids"]
