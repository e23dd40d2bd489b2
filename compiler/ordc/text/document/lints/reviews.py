"""The marks that `ordc import --into` leaves on rules whose words have changed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ordc.base.diagnostics import Diagnostic
from ordc.text.document.model import Document, Line

REVIEW = "# review: "


def reason_in(mark: str) -> str:
    """What a mark says, without the old words that it quotes."""
    return re.split(" They were:| It read:", mark.strip().removeprefix(REVIEW))[0]


def check_reviews(document: Document) -> Iterator[Diagnostic]:
    marks = [(number, line) for number, line in enumerate(document.lines, 1) if line.lstrip().startswith(REVIEW)]
    for number, line in marks:
        address = next((each.address for each in reversed(document.provisions) if each.marker.number < number), "")
        span = Line(number, line.index(REVIEW) + 1, REVIEW.strip()).span
        message = f"these rules have not been reviewed: {reason_in(line).rstrip('.')}"
        help = "compare the lines below with the new words, then delete this comment"
        yield Diagnostic("needs-review", message, span, address, help, "warning")
