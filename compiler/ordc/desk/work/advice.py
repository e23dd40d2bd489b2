"""The compiler's advice names commands and options. Here it names what the desk has in their place."""

from __future__ import annotations

import re

from ordc.base.words import capitalized

_IN_PLACE = {
    r'run "ordc renumber" on the file': "press Renumber, above the text",
    r"ordc outline lists every address": "the outline lists every provision",
    r"ordc why, with the same facts, shows the reasons": "under Test, Try it shows the reasons",
    r'; "ordc check [^"]*" shows the place': "",
    r"; if it was moved, or never existed, give the earlier text with --since": "",
    r"give the text as it was with --since FILE": "undo that, and use Move",
    r", which --json lists": "",
    r"add --force": "bring it in anyway",
    r"run the command again": "try again",
    r"then delete this comment": "then mark them as reviewed",
}


def at_the_desk(advice: str) -> str:
    for command, words in _IN_PLACE.items():
        advice = re.sub(command, words, advice)
    return capitalized(advice)
