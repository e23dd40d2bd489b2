"""Inserts, moves or deletes a provision as a person would by hand, and then renumbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NoReturn

from ordc.base.diagnostics import Diagnostic, cite
from ordc.editor.renumbering.outline import NEW
from ordc.editor.renumbering.renumber import Renumbering, renumber
from ordc.editor.server.structure import Part, outline
from ordc.editor.source import Source
from ordc.text.document.model import Provision

Where = Literal["before", "after", "within"]
"""`within` is at the end of the provision's own list."""

_STEP = 2


def insert(source: Source, where: Where, address: str, words: str, title: str = "") -> Renumbering:
    """Beside a section, the new provision is a section, and has the `title`."""
    beside = _provision(source, address)
    line, indent = _place(source, where, beside)
    words, title = " ".join(words.split()), " ".join(title.split())
    if beside.depth or where == "within":
        new = [f"{' ' * indent}{NEW} {words}"]
        return _renumbered(source, _spliced(source.document.lines, line, new))
    title = title.rstrip(".")
    done = _renumbered(
        source, _spliced(source.document.lines, line, [f"§ {NEW}. {title}.", *["", words] * bool(words)])
    )
    return replace(done, result=_headed_like(beside, source, done, title))


def _headed_like(beside: Provision, source: Source, done: Renumbering, title: str) -> Source:
    """With the new section's heading in the style of its neighbour's, such as "Sec. 4-2. - Title."."""
    heading, result = beside.heading, done.result
    added = result.document.by_address[next(each.new for each in done.moves if each.new and not each.old)]
    if not heading or heading.number != beside.marker.number or beside.through:
        return result
    printed, marker = source.document.lines[heading.number - 1], beside.marker
    lead, gap = printed[: marker.column - 1], printed[marker.span.end_column - 1 : heading.column - 1]
    lines = list(result.document.lines)
    lines[added.marker.number - 1] = f"{lead}{added.marker.text}{gap}{title}{'.' * printed.rstrip().endswith('.')}"
    styled = result.with_text("\n".join(lines))
    return styled if styled.document.by_address.keys() == result.document.by_address.keys() else result


def move(source: Source, moved: str, where: Where, address: str) -> Renumbering:
    provision, beside = _provision(source, moved), _provision(source, address)
    if provision.index <= beside.index < provision.end:
        _refuse(source, f"{cite(moved)} cannot be moved to a place within itself", "choose another provision")
    if bool(provision.depth) != (bool(beside.depth) or where == "within"):
        message = "a section can stand only beside another section, and a part of one only within one"
        _refuse(source, message, "insert a new provision there, and move the words into it")
    lines = list(source.document.lines)
    first, last = _extent(source, provision)
    line, indent = _place(source, where, beside)
    shift = indent - _indent(lines[first])
    taken = [" " * max(0, _indent(each) + shift) + each.lstrip() if each.strip() else "" for each in lines[first:last]]
    if line >= last:
        return _renumbered(source, _without(_spliced(lines, line, taken), first, last))
    return _renumbered(source, _spliced(_without(lines, first, last), line, taken))


def delete(source: Source, address: str) -> Renumbering:
    return _renumbered(source, _without(source.document.lines, *_extent(source, _provision(source, address))))


def _renumbered(source: Source, lines: Sequence[str]) -> Renumbering:
    return renumber(source.with_text("\n".join(lines)), source.text)


def _provision(source: Source, address: str) -> Provision:
    if address not in source.document.by_address:
        _refuse(source, f"there is no {cite(address)}", "choose a provision from the list")
    return source.document.by_address[address]


def _place(source: Source, where: Where, beside: Provision) -> tuple[int, int]:
    """How many lines stand above the place, and its indentation."""
    document = source.document
    if where == "within":
        below = document.provisions[beside.index + 1 : beside.end]
        if items := [each for each in below if each.depth == beside.depth + 1]:
            return _place(source, "after", items[-1])
    first, last = _extent(source, beside)
    deeper = _STEP if where == "within" and beside.depth else 0
    return first if where == "before" else last, _indent(document.lines[first]) + deeper


def _extent(source: Source, provision: Provision) -> tuple[int, int]:
    """Its lines and those of all below it, as a slice."""
    marker = provision.marker
    if provision.depth and source.document.lines[marker.number - 1][: marker.column - 1].strip():
        message = f"{cite(provision.address)} starts on the same line as the provision above it"
        _refuse(source, message, "start a new paragraph at its marker first")
    part = next(each for each in _all(outline(source.document)) if each.label == marker.span)
    return marker.number - 1, part.last_line


def _all(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from _all(part.parts)


def _spliced(lines: Sequence[str], line: int, new: Sequence[str]) -> list[str]:
    above = [""] if line and lines[line - 1].strip() else []
    below = [""] if line < len(lines) and lines[line].strip() else []
    return [*lines[:line], *above, *new, *below, *lines[line:]]


def _without(lines: Sequence[str], first: int, last: int) -> list[str]:
    return [*lines[:first], *lines[last + (last < len(lines) and not lines[last].strip()) :]]


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def _refuse(source: Source, message: str, help: str) -> NoReturn:
    raise source.refusal([Diagnostic("unsure-numbering", message, help=help)])
