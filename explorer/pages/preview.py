"""A location in a line or two: for a browser's tab, and for a chat app to show under its link."""

from conventions.summary import summary_of_made
from explorer.location import Location


def title_of(location: Location) -> str:
    """The auction, and the meaning of its last call."""
    if not location.explained:
        return "Opening bids"
    last = location.explained[-1]
    meaning = summary_of_made(last)
    if not meaning and location.auction.finished:
        return f"{location.auction}: {location.auction.contract or 'passed out'}"
    unexplained = "no agreement" if last.turn.ours else "our call"
    return f"{location.auction}: {meaning or unexplained}"


def preview_of(location: Location) -> str:
    """What an enquiry has found out, or else what the last two calls mean."""
    enquiry, told = location.position.enquiry, location.told
    if enquiry and told and told.size:
        return f"{location.role(enquiry.teller)} has shown {told.describe()}."
    summaries = ((made.turn, summary_of_made(made)) for made in location.explained[-2:])
    sentences = [f"{turn}: {summary.removesuffix('.')}." for turn, summary in summaries if summary]
    return " ".join(sentences) or location.notebook.description
