"""Times of day, to the minute."""

from __future__ import annotations

import re
from datetime import time

MINUTES_A_DAY = 24 * 60

_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d)(?::00)?)? ?(?:([ap])\.? ?m\.?)?")
_NAMED = {"noon": time(12), "12 noon": time(12), "midnight": time(0), "12 midnight": time(0), "24:00": time(0)}


def parse_time(text: str) -> time:
    """Raises `ValueError` with the cause in plain words.

    >>> parse_time("10 p.m.") == parse_time("22:00") == parse_time("10:00 PM")
    True
    """
    words = " ".join(text[:40].casefold().split())
    if words in _NAMED:
        return _NAMED[words]
    found = _TIME.fullmatch(words)
    if not found or not (found[3] or ":" in words):
        raise ValueError(f'"{text[:40]}" is not a time of day; write it to the minute, as 22:00 or 10 p.m.')
    hour, minute = int(found[1]), int(found[2] or 0)
    if minute > 59 or hour not in (range(1, 13) if found[3] else range(24)):
        raise ValueError(f'there is no such time as "{text}"')
    return time(hour % 12 + 12 * (found[3] == "p") if found[3] else hour, minute)


def minutes_between(start: time, end: time) -> int:
    """Forward on the clock, over midnight if need be.

    >>> minutes_between(time(23, 30), time(1)), minutes_between(time(9), time(9))
    (90, 0)
    """
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % MINUTES_A_DAY


def add_minutes(start: time, count: int) -> time:
    return time(*divmod((start.hour * 60 + start.minute + count) % MINUTES_A_DAY, 60))


def show_time(moment: time) -> str:
    """
    >>> show_time(time(22)), show_time(time(6, 30)), show_time(time(12))
    ('10 p.m.', '6:30 a.m.', 'noon')
    """
    if not moment.minute and not moment.hour % 12:
        return "noon" if moment.hour else "midnight"
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes} {'a.m.' if moment.hour < 12 else 'p.m.'}"
