"""An exported file prints the header and the tables of rules too. An edit to those is no edit to the words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ordc.editor.source import Source
from ordc.editor.updating.doubts import difference
from ordc.outputs.amendments.alignment import spoken
from ordc.outputs.export.printed import CAPTION, rule_tables
from ordc.pipeline import Compilation, compile_source
from ordc.text.document.model import Document
from ordc.text.importer import Imported
from ordc.text.importer.blocks import quoted
from ordc.text.importer.styled import FROM_RULES, FRONT_MATTER, IN_HEADER

ADDED_BY_EXPORT = (IN_HEADER, FROM_RULES, "table of contents", "page headers and footers")


def compilation_of(source: Source) -> Compilation:
    """Alone, unless it fares better with the other chapters in its folder."""
    alone = compile_source(source.text, source.path)
    together = [source.code.compilation] if alone.errors and source.code and source.code.chapters[1:] else []
    return min([alone, *together], key=lambda each: len(each.errors))


def is_exported(imported: Imported) -> bool:
    return any(aside.reason in (IN_HEADER, FROM_RULES) for aside in imported.set_aside)


def edits_to_header(old: Document, imported: Imported) -> Iterator[str]:
    for key in FRONT_MATTER if any(aside.reason == IN_HEADER for aside in imported.set_aside) else ():
        if spoken(words := imported.document.setting(key)) != spoken(old.setting(key)) and words:
            yield f'The file\'s "{key}:" is {quoted(words, 80)}. The header of the source was left as it is.'


def edits_to_tables(source: Source, imported: Imported) -> Iterator[tuple[int, str]]:
    """The line of each `table:` rule that the file prints otherwise, or 0 for what no rule would print."""
    if not is_exported(imported):
        return
    printed: dict[str, list[list[str]]] = defaultdict(list)
    rows: list[str] = []
    printed[""].append(rows)
    for words in (spoken(aside.text) for aside in imported.set_aside if aside.reason == FROM_RULES):
        if words.startswith(CAPTION):
            printed[words].append(rows := [])
        else:
            rows.append(words)
    if not (len(printed) > 1 or rows or any(each.keyword == "table" for each in source.document.statements)):
        return
    if (compiled := compilation_of(source)).errors:
        yield 0, "The source has errors, so its tables were not compared with those that the file prints."
        return
    laid = next(each for each in compiled.layout.own if each.file.document.path == source.document.path)
    for number, table in sorted(rule_tables(laid.document, compiled.program), key=lambda each: each[0]):
        line = number - laid.offset
        wanted = [spoken(" ".join(run.text for cell in row for run in cell)) for row in table.rows]
        if not (twins := printed[spoken(table.caption)]):
            yield line, "the file no longer prints this table under its caption."
        elif (rows := twins.pop(0)) != wanted:
            yield line, f"the file's table is not this rule's: {_edits(wanted, rows)}. Change the rule to match."
    for caption, tables in printed.items():
        for rows in filter(None, tables):
            words = quoted(" ".join([caption, *rows]), 200)
            yield 0, f"{words} has the style of a rule's table but fits none, and was left out."


def _edits(wanted: list[str], rows: list[str]) -> str:
    were, are = ("; ".join(row for row in one if row not in other) for one, other in ((wanted, rows), (rows, wanted)))
    if were and are:
        return f'{edits}, in "{are}"' if (edits := difference(were, are)) else f'"{were}" is now "{are}"'
    return f'it lacks "{were}"' if were else f'it adds "{are}"' if are else "its rows are in another order"
