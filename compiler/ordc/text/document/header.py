"""The header of a source: its title, id and settings."""

from __future__ import annotations

import re

from ordc.base.diagnostics import Diagnostic, Span
from ordc.base.words import listed, nearest
from ordc.text.document.blocks import Block, rest_of
from ordc.text.document.model import Line
from ordc.text.document.numbering import Numbering, read_numbering

FIRM_SETTINGS = ("id", "jurisdiction", "numbering", "effective", "closed", "notice")
"""These start a setting however deep they are indented. The others may be words of the one above."""
SETTINGS = (*FIRM_SETTINGS, "uses", "about", "office")

_KEY = re.compile(r"([A-Za-z][A-Za-z ]{0,20}?) *:(?!//)")
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")
_EXAMPLE = 'start the source with "ordinance: Its Title" and, indented on the next line, "id: short-name"'

Header = dict[str, tuple[Line, ...]]


def read_header(block: Block | None, found: list[Diagnostic]) -> tuple[Header, Numbering]:
    if not block:
        found.append(Diagnostic("bad-header", "the source has no header", Span(1, 1, 1, 2), help=_EXAMPLE))
        return {}, Numbering()
    header = _settings(block, found)
    if "id" not in header:
        found.append(Diagnostic("bad-header", 'the header has no "id:"', block.lines[0].span, help=_EXAMPLE))
    elif header["id"] and not _ID.fullmatch(written := " ".join(line.text for line in header["id"])):
        help = 'use one word of letters, digits and hyphens, such as "elm-signs"'
        found.append(Diagnostic("bad-header", f'"{written}" cannot be an id', header["id"][0].span, help=help))
    numbering, unknown = read_numbering(" ".join(line.text for line in header.get("numbering", ())))
    for word in unknown:
        help = 'give the first marker of each level, as in "numbering: A. (1) (a) [1]"'
        message = f'"{word}" is not the first marker of a list'
        found.append(Diagnostic("bad-header", message, header["numbering"][0].span, help=help))
    return header, numbering


def _settings(block: Block, found: list[Diagnostic]) -> Header:
    title, *rest = block.lines
    values = {"ordinance": (title, [rest_of(title, len("ordinance:"))])}
    key_line, value = values["ordinance"]
    for line in rest:
        match = _KEY.match(line.text)
        runs_on = key_line is title or line.column > key_line.column
        if not match or (runs_on and match[1] not in FIRM_SETTINGS and key_line is not title):
            if not runs_on:
                help = 'write "name: value", or indent the line deeper to go on with the one above'
                found.append(Diagnostic("bad-header", "this line of the header names no setting", line.span, help=help))
            value.append(line)
            continue
        key, key_line, value = match[1], line, [rest_of(line, match.end())]
        if key not in SETTINGS:
            near = nearest(key, SETTINGS)
            help = f'did you mean "{near}:"?' if near else f"the settings are {listed(SETTINGS)}"
            found.append(Diagnostic("bad-header", f'"{key}:" is not a setting of the header', line.span, help=help))
        elif key in values:
            found.append(Diagnostic("bad-header", f'the header gives "{key}:" twice', line.span, help="keep one"))
        else:
            values[key] = (line, value)
    header = {key: tuple(line for line in value if line.text) for key, (_, value) in values.items()}
    for key, (line, _) in values.items():
        if not header[key]:
            found.append(Diagnostic("bad-header", f'nothing follows "{key}:"', line.span, help="give its value"))
    return header
