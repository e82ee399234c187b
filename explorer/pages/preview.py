"""A location in a line or two: for a browser's tab, and for a chat app to show under its link."""

from explorer.location import Location
from explorer.pages.tree import lines_of


def title_of(location: Location) -> str:
    """The auction, and the meaning of its last call."""
    if not location.explained:
        return "Opening bids"
    last = location.explained[-1]
    meaning = last.option.meaning if last.option else ""
    unexplained = "no agreement" if last.turn.ours else "our call"
    return f"{location.auction}: {meaning or unexplained}"


def preview_of(location: Location) -> str:
    """What an enquiry has found out, or else what the last two calls mean."""
    enquiry, told = location.position.enquiry, location.told
    if enquiry and told and told.size:
        return f"{location.role(enquiry.teller)} has shown {told.describe()}."
    sentences = []
    for made in location.explained[-2:]:
        if made.option is None:
            continue
        for line in lines_of(made.position, made.option):
            condition = f" ({line.condition})" if line.condition else ""
            sentences.append(f"{made.turn}: {line.text}{condition}.")
    return " ".join(sentences) or location.notebook.description
