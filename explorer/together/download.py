"""A table's finished boards as a PBN file."""

from collections import defaultdict
from dataclasses import replace

from conventions.board import Board
from conventions.formats.pbn import suggestions_comment, write_pbn
from conventions.summary import summary_of
from conventions.together.marks import Mark
from conventions.wording import listed
from explorer.models import TableComment
from explorer.together.finished import Finished, finished_boards
from explorer.together.sitting import Sitting


def _record(finished: Finished) -> Board:
    """With the pair's names, and what their alerted calls mean."""
    places, alerts = finished.sitting.places, {}
    for made in finished.marks:
        option = made.checked.position.option(made.call)
        if option and option.alert:
            alerts[made.turn] = summary_of(made.checked.position, option).text
    players = {s: places[s].name if s in places else "The system" for s in finished.sitting.side}
    number = finished.board.number_in_file or finished.board.number  # To match a hand record.
    return replace(finished.review.board, number=number, players=players, alerts=alerts)


def _preface(finished: Finished) -> list[str]:
    """What a reader of the file could not tell from the calls."""
    lines = []
    if given := [f"{m.turn + 1} ({m.call.slug})" for m in finished.marks if m.mark is Mark.GIVEN]:
        lines.append(f"Given with the board: call{'s' if given[1:] else ''} {listed(given)}")
    suggested = [made.turn for made in finished.marks if made.mark is Mark.SUGGESTED]
    return [*lines, suggestions_comment(finished.review.board, suggested)]


def table_as_pbn(sitting: Sitting) -> bytes:
    """In UTF-8, so that names and comments keep their letters."""
    boards = finished_boards(sitting)
    said = defaultdict(list)
    comments = TableComment.objects.filter(board__table=sitting.table)
    for comment in comments.select_related("author__user"):
        said[comment.board_id].append(f"{comment.author}: {comment.text}")
    commentary = ["\n".join([*_preface(each), *said[each.board.pk]]) for each in boards]
    event = f"{sitting.location.notebook.name}: {sitting.table.title}"
    return write_pbn(
        map(_record, boards), event, commentary, day=sitting.table.created.date(), in_utf8=True
    )
