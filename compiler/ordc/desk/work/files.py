"""From a user's file to a draft's text, and back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from ordc.base.decoding import encoded_like
from ordc.base.diagnostics import SourceError
from ordc.base.files import read_text
from ordc.base.words import counted
from ordc.desk.work.advice import at_the_desk
from ordc.desk.work.drafts import Download, Draft, Json, folder_of, opened
from ordc.text.review.texts import is_source

Progress = Callable[[float], None]


def read(name: str, data: bytes, first_section: str | None = None, progress: Progress = lambda share: None) -> Json:
    """A source as it stands; any other file through the importer, with its account of what it did."""
    with folder_of({name: data}):
        if is_source(path := Path(name)):
            return {"name": name, "text": read_text(path, SourceError), "account": []}
        from ordc.text.importer import import_document, report, seal

        imported = import_document(path, first_section=first_section, progress=progress)
        return {
            "name": f"{path.stem}.ord",
            "text": seal.sealed(imported.text),
            "account": _account(report.as_text(imported)),
            "guessedStart": imported.starts[0].number if imported.starts else None,
        }


def bring_in(draft: Draft, name: str, data: bytes, force: bool = False) -> Json:
    """The draft with the words of a newer file, and with its own rules."""
    from ordc.editor.updating import update_from_bytes
    from ordc.text.importer import report
    from ordc.text.importer.styled import FROM_RULES, IN_HEADER

    updated, imported = update_from_bytes(draft.text, draft.name, data, name, force=force)
    first, *rest = report.as_text(imported, quiet=(IN_HEADER, FROM_RULES))
    due = f"Rules whose words changed are to be reviewed, in {counted(len(updated.reviews), 'place')}: see Findings."
    account = [first, *([due] if updated.reviews else []), *rest, *replace(updated, reviews=()).as_text()]
    return {"text": updated.text, "account": _account(account)}


def _account(lines: Iterable[str]) -> list[str]:
    return [*map(at_the_desk, lines)]


def as_word(draft: Draft) -> Download:
    """The words of this source alone, without its rules."""
    from ordc.outputs.export.word import as_docx

    file = opened(draft)
    return Download(f"{Path(draft.name).stem}.docx", as_docx(file.source.document, file.compilation.program))


def encode(draft: Draft, like: bytes) -> Download:
    """In the encoding, and with the line ends, of the file that it is to replace."""
    return Download(draft.name, encoded_like(like, draft.text, Path(draft.name)))
