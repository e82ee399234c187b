"""BBO handviewer links and forum diagrams. A link is only parsed, never fetched."""

from collections.abc import Iterable, Iterator

from conventions.board import LETTER, Board
from conventions.call import Call
from conventions.errors import BridgeError
from conventions.formats.fields import Corrupt, named, number_in, read_hands, read_seat
from conventions.formats.lin import read_bbo_vulnerable, read_lin
from conventions.notation.links import HandviewerLink
from conventions.notation.runs import add_calls, contract_in


def _board(fields: dict[str, str], number: int | None) -> Board:
    """The board as BBO shows it: its number sets neither dealer nor vulnerability."""
    calls: list[Call] = []
    alerts: dict[int, str] = {}
    bidding = fields.get("a", "")
    contract = contract_in(bidding)
    if contract is None:
        add_calls(bidding, calls, alerts)
    keys = {seat: letter.lower() for seat, letter in LETTER.items()}
    return Board(
        number,
        read_seat(fields.get("d", "")[:1] or "N"),
        read_bbo_vulnerable(fields.get("v", "")),
        read_hands({seat: fields.get(key, "") for seat, key in keys.items()}),
        tuple(calls),
        alerts,
        named({seat: fields.get(f"{key}n", "") for seat, key in keys.items()}),
        contract,
    )


def read_links(links: Iterable[HandviewerLink]) -> Iterator[Board | Corrupt]:
    for record, link in enumerate(links, 1):
        fields, is_lin = link.fields, False
        for found in read_lin(fields.get("lin", "")):
            is_lin = True
            yield found._replace(record=record) if isinstance(found, Corrupt) else found
        if is_lin:
            continue
        number = number_in(fields.get("b", ""))
        if not fields.keys() & set("nesw"):
            yield Corrupt(number, record, "the link holds no cards, and links are never fetched")
            continue
        try:
            yield _board(fields, number)
        except BridgeError as error:
            yield Corrupt(number, record, str(error))
