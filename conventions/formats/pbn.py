"""Portable Bridge Notation 2.1: reads the import format and writes the export format."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import zip_longest

from conventions.auction import SEATS, Seat, is_over
from conventions.bidding import Bidding
from conventions.board import (
    EAST_WEST,
    EVERYBODY,
    LETTER,
    NOBODY,
    NORTH_SOUTH,
    Board,
    usual_dealer,
    usual_vulnerable,
)
from conventions.call import PASS, Call
from conventions.errors import BridgeError, Unreadable
from conventions.formats.fields import (
    Corrupt,
    named,
    number_in,
    read_hands,
    read_seat,
    read_vulnerable,
)
from conventions.hand import Hand
from conventions.notation import read_call
from conventions.notation.runs import LONGEST_AUCTION, contract_in
from conventions.notation.text import quoted

_WRITTEN = {NOBODY: "None", NORTH_SOUTH: "NS", EAST_WEST: "EW", EVERYBODY: "All"}
_NEEDED = ("board", "dealer", "vulnerable", "deal", "auction")
_MOST_NOTES = 32  # To an auction, by the standard.
_SECTIONS = ("auction", "play")  # Each numbers its own notes.
# A value may go on over further lines, but not into a blank one or another tag.
_VALUE = r"""(?:\\.|[^"”\\\n]|["”](?!\s*+\]))*+(?:\n(?![^\S\n]*+\n)(?:\\.|[^"”\\\[\n])*+)*+"""
_PARAGRAPH = r"(?:[^}\n]|\n(?![^\S\n]*\n))*+"
# Whatever fails as a tag or a comment is taken whole by a later branch, which keeps this linear.
_PIECE = re.compile(
    rf"""(?P<gap>\n(?:[^\S\n]*+\n)++)
  | \[\s*+(?P<name>\w++)\s*+["“](?P<value>{_VALUE})["”]\s*+\]
  | ^%.* | ;.* | \{{[^{{}}]*+\}} | \{{{_PARAGRAPH}\}}
  | (?P<unclosed>\{{{_PARAGRAPH})
  | (?:\[[^\S\n]*+|^(?=\w++[ ]"))(?P<broken>\w*+).*
  | (?P<text>[^\[{{;\n]++)""",
    re.VERBOSE | re.MULTILINE,
)
_WORD = re.compile(r"=\d+=|\$\d+|[!?]+|\^?[^\s=$!?^]+|\S")
_call = lru_cache(maxsize=256)(read_call)


@dataclass(slots=True)
class _Tag:
    name: str
    value: str
    lines: list[str] = field(default_factory=list)  # What follows it; "" is a blank line.
    damage: str = ""


def _paragraphs(text: str) -> Iterator[list[_Tag]]:
    tags: list[_Tag] = []
    last = _Tag("", "")
    for piece in _PIECE.finditer(text):
        match piece.lastgroup:
            case "value":
                value = re.sub(r'\\(["\\])', r"\1", piece["value"]).strip()
                tag = _Tag(piece["name"].lower(), value)
                tags.append(tag)
                if tag.name == "note":
                    last.lines.append("")  # The calls may go on after a note, as after a gap.
                else:
                    last = tag
            case "broken":
                name = piece["broken"].lower()
                damage = f"the tag {quoted(piece[0], 30)} is damaged" if name in _NEEDED else ""
                last = _Tag(name, "", damage=damage)
                tags.append(last)
            case "unclosed":
                last = _Tag("{", "", damage="a comment has no closing }")
                tags.append(last)
            case "text" if last.name in _SECTIONS and piece[0].strip():
                last.lines.append(piece[0])
            case "gap":
                last.lines.append("")
                yield from _parted(tags)
                tags = []
    yield from _parted(tags)


def _parted(tags: list[_Tag]) -> Iterator[list[_Tag]]:
    """Parts games that have lost the blank line between them."""
    counts, start = Counter(tag.name for tag in tags), 0
    if counts["deal"] > 1 and (max(counts["board"], counts["dealer"]) > 1 or len(counts) == 1):
        opening = next(t.name for t in tags if t.name != "note" and counts[t.name] > 1)
        for index in [i for i, tag in enumerate(tags) if tag.name == opening][1:]:
            yield tags[start:index]
            start = index
    yield tags[start:]


def _games(text: str) -> Iterator[list[_Tag]]:
    """The tags of each game. A paragraph that repeats no tag goes on with the game before it."""
    game: list[_Tag] = []
    names: set[str] = set()
    for tags in _paragraphs(text):
        new = {tag.name for tag in tags} - {"note"}
        if new & names:
            yield game
            game, names = [], set()
        game += tags
        names |= new
    yield game


def _is_call(word: str) -> bool:
    try:
        _call(word)
    except BridgeError:
        return word.upper() == "AP"
    return True


def _is_prose(words: list[str]) -> bool:
    return not any(word[0] in "=$" or word == "-" or _is_call(word) for word in words)


def _auction(lines: list[str], notes: Mapping[str, str]) -> tuple[int, list[Call], dict[int, str]]:
    """The number of seats before the dealer, the calls and the alerts."""
    skipped, after_gap, stopped = 0, False, False
    calls: list[Call] = []
    alerts: dict[int, str] = {}
    for line in lines:
        words = _WORD.findall(line)
        over = is_over(calls)
        if (over or after_gap) and words and _is_prose(words[:1] if over else words):
            continue  # Some programs end the file with a line of statistics.
        after_gap = not line
        for word in words:
            if word in ("*", "+") or len(calls) > LONGEST_AUCTION:
                return skipped, calls, alerts
            if word.upper() in ("^I", "^S"):
                what = "an insufficient bid" if word.upper() == "^I" else "a call out of turn"
                raise Unreadable(f"the auction has {what}, which no system covers")
            if word == "-" and not calls:
                skipped += 1
            elif word == "-":
                stopped = True  # Dashes fill the rest of an unfinished round.
            elif stopped and _is_call(word):
                raise Unreadable(f"the auction has a dash in place of a call before {quoted(word)}")
            elif word.upper() == "AP":
                while not is_over(calls):
                    calls.append(PASS)
            elif word[0] == "=" and calls:
                said = f"{alerts.get(len(calls) - 1, '')} {notes.get(word.strip('='), '')[:1000]}"
                alerts[len(calls) - 1] = said.strip()[:1000]
            elif word[0] not in "$!?":
                calls.append(_call(word))
    return skipped, calls, alerts


def _auction_notes(tags: list[_Tag]) -> dict[str, str]:
    """The auction's notes by number. They follow it, or in some files all follow the play."""
    own: dict[str, str] = {}
    after_play: dict[str, list[str]] = {}
    in_play: set[str] = set()
    section = "auction"
    for tag in tags:
        if tag.name in _SECTIONS:
            section = tag.name
        if tag.name == "play":
            in_play.update(re.findall(r"=(\d+)=", " ".join(tag.lines)))
        elif tag.name == "note":
            number, _, text = (" ".join(part.split()) for part in tag.value.partition(":"))
            if section == "auction":
                own.setdefault(number, text)
            else:
                after_play.setdefault(number, []).append(text)
    for number, texts in after_play.items():
        if len(texts) > 1 or number not in in_play:
            own.setdefault(number, texts[0])
    return own


def _hands(deal: str) -> dict[Seat, Hand]:
    if not deal:
        return {}
    first, colon, rest = deal.partition(":")
    if not colon:
        raise Unreadable("its deal does not start with a seat, such as N:")
    seat, texts = read_seat(first), rest.split()
    if len(texts) > 4:  # A line was broken inside a hand.
        texts = rest.replace("\n", "").split()
    if len(texts) != 4:
        raise Unreadable(f"its deal needs 4 hands, with - for an unknown one, but has {len(texts)}")
    return read_hands({seat.after(turn): text for turn, text in enumerate(texts)})


def _board(tags: list[_Tag], values: Mapping[str, str], number: int | None) -> Board:
    for tag in tags:
        if tag.damage:
            raise Unreadable(tag.damage)
    if len({tag.value for tag in tags if tag.name == "board"}) > 1:
        raise Unreadable("it runs into the next board; put a blank line between them")
    lines = next((tag.lines for tag in tags if tag.name == "auction"), [])
    skipped, calls, alerts = _auction(lines, _auction_notes(tags))
    dealer = read_seat(values["dealer"]) if "dealer" in values else None
    if calls and "auction" in values:
        first = read_seat(values["auction"]).after(skipped)
        if dealer not in (None, first):
            raise Unreadable(f"{dealer} deals, but the auction starts with {first}")
        dealer = first
    if dealer is None:
        dealer = usual_dealer(number)
    if values.get("vulnerable"):
        vulnerable = read_vulnerable(values["vulnerable"])
    else:
        vulnerable = usual_vulnerable(number)
    contract = f"-{values.get('contract', '')}{values.get('declarer', '')}"
    return Board(
        number,
        dealer,
        vulnerable,
        _hands(values.get("deal", "")),
        tuple(calls),
        alerts,
        named({seat: values.get(seat.name.lower(), "") for seat in SEATS}),
        None if calls else contract_in(contract),
    )


def read_pbn(text: str) -> Iterator[Board | Corrupt]:
    wanted = {*_NEEDED, "contract", "declarer", *(seat.name.lower() for seat in SEATS)}
    latest: dict[str, str] = {}  # Each tag's value in the last game that had it.
    lasting: dict[str, str] = {}
    record = 0
    for tags in _games(text):
        # Of a repeated tag, the first stands.
        own = {tag.name: tag.value for tag in reversed(tags) if tag.name in wanted}
        for name, value in own.items():
            if value.startswith("##"):
                own[name] = lasting[name] = value[2:]
            elif value == "#":
                own[name] = latest.get(name, "")
        given = lasting | own
        latest |= given
        values = {name: value for name, value in given.items() if value not in ("", "?")}
        if values.keys() & own.keys() & {"board", "deal", "auction"} or any(t.damage for t in tags):
            number, record = number_in(values.get("board", "")), record + 1
            try:
                yield _board(tags, values, number)
            except BridgeError as error:
                yield Corrupt(number, record, str(error))


def _one_line(text: str) -> str:
    """It has no braces, since PBN has no way to escape one."""
    line = "".join(char if char.isprintable() else " " for char in text)
    return line.replace("{", "(").replace("}", ")")


def _escaped(text: str) -> str:
    """The text as a tag's value: one line that, escaped, is within the standard's 255 bytes."""
    line = re.sub("[“”]", '"', _one_line(text)).encode()[:120].decode(errors="ignore")
    return line.replace("\\", "\\\\").replace('"', '\\"')


def _players_words(text: str) -> str:
    """As `_escaped`. Some readers end a value at a bracket, and "#" means an earlier game's."""
    return _escaped(re.sub(r"^\s*(#\s*$|##+)", "", text).replace("[", "(").replace("]", ")"))


def _commentary(text: str) -> list[str]:
    """The text in braces, a pair to each line, so that no line of it can be taken for a tag."""
    lines = []
    for line in text.splitlines():
        lines += textwrap.wrap(_one_line(line), 240 if line.isascii() else 60)
    return [f"{{{line}}}" for line in lines]


def _spelt(call: Call) -> str:
    return "Pass" if call == PASS else call.slug.replace("N", "NT")


def _contract_tags(bidding: Bidding) -> dict[str, str]:
    if not bidding.finished:
        return {}
    if (contract := bidding.contract) is None:
        return {"Contract": "Pass"}
    doubled = contract.doubled.slug if contract.doubled else ""
    return {"Declarer": LETTER[contract.declarer], "Contract": _spelt(contract.bid) + doubled}


def _auction_lines(bidding: Bidding, alerts: Mapping[int, str]) -> list[str]:
    words, notes = [_spelt(call) for call in bidding.calls], []
    for number, index in enumerate(sorted(alerts)[:_MOST_NOTES], 1):
        words[index] += f" ={number}="
        notes.append(f'[Note "{number}:{_players_words(alerts[index])}"]')
    rounds = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    return [f'[Auction "{LETTER[bidding.dealer]}"]', *rounds, *notes] if rounds else []


def suggestions_comment(board: Board, suggested: Sequence[int]) -> str:
    """Names the suggested bids and doubles. Passes are only counted, or they would bury them."""
    bids = [f"{at + 1} ({board.calls[at].slug})" for at in suggested if board.calls[at] != PASS]
    passes = len(suggested) - len(bids)
    parts = [f"{'call' if len(bids) == 1 else 'calls'} {', '.join(bids)}"] if bids else []
    if passes:
        parts.append("1 pass" if passes == 1 else f"{passes} passes")
    return f"Suggestions, not agreements: {'; '.join(parts)}" if parts else ""


def write_pbn(
    boards: Iterable[Board],
    event: str,
    comments: Iterable[str] = (),
    *,
    day: date | None = None,
    in_utf8: bool = False,
) -> bytes:
    """The deals with any players, calls and alerts. Each may have a comment, of any text.

    The standard asks for Latin-1, which has no suit symbols and the letters of few languages.
    """
    lines = ["% PBN 2.1", "% EXPORT"]
    if in_utf8:
        lines.append("%Content-type: text/x-pbn; charset=UTF-8")
    for board, comment in zip_longest(boards, comments):
        assert board.dealer is not None
        bidding = Bidding(board.dealer, board.vulnerable, board.calls)
        hands = " ".join(str(board.hands.get(board.dealer.after(turn), "-")) for turn in range(4))
        tags = {
            "Event": _escaped(event),
            "Site": "?",
            "Date": f"{day:%Y.%m.%d}" if day else "????.??.??",
            "Board": "?" if board.number is None else board.number,
            **{str(seat): _players_words(board.players.get(seat, "")) or "?" for seat in SEATS},
            "Dealer": LETTER[board.dealer],
            "Vulnerable": _WRITTEN[board.vulnerable],
            "Deal": f"{LETTER[board.dealer]}:{hands}",
            **dict.fromkeys(("Scoring", "Declarer", "Contract", "Result"), ""),
        } | _contract_tags(bidding)
        lines += [f'[{name} "{value}"]' for name, value in tags.items()]
        lines += [*_commentary(comment or ""), *_auction_lines(bidding, board.alerts), ""]
    return "\r\n".join(lines).encode("utf-8" if in_utf8 else "latin-1", "replace")
