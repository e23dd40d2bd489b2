"""The findings, how the examples fare, and how much is encoded."""

from __future__ import annotations

from pathlib import Path

from ordc.base.diagnostics import Diagnostic, cite
from ordc.base.words import capitalized
from ordc.desk.work.advice import at_the_desk
from ordc.desk.work.drafts import Download, Draft, Json, Opened, folder_of, opened
from ordc.editor.server.findings import Checked
from ordc.editor.server.fixes import fixes
from ordc.text.document.checks import by_harm, findings
from ordc.text.document.coverage import coverage
from ordc.text.document.passages import printed

_LONGEST_QUOTE = 160
_FEW_EXAMPLES = 25
"""More would hold up the findings, so a review that is `hurried` leaves them for a second one."""


def review(draft: Draft, hurried: bool = False) -> Json:
    """`examples` is empty while an error keeps them from being run. `elsewhere` names chapters with errors."""
    file = opened(draft)
    document = file.source.document
    put_off = hurried and len(file.compilation.program.examples) > _FEW_EXAMPLES and not file.compilation.errors
    checked = Checked(file.own(file.compilation.diagnostics)) if put_off else file.checked
    examples = [
        file.whole_line(span.line)
        | {"title": title, "faults": [at.message.removeprefix(f"{title}: ") for at in faults]}
        for title, span, _, faults in checked.trials
    ]
    found = list(checked.diagnostics)
    return {
        "findings": [as_shown(file, each) | {"fixes": _fixes(file, each)} for each in _sorted(file, found)],
        "elsewhere": sorted({each.document.path for each in file.compilation.files if each.errors} - {draft.name}),
        "examples": examples,
        "examplesDue": put_off,
        "exampleCount": sum(each.keyword == "example" for each in document.statements),
        "coverage": coverage(document),
    }


def _sorted(file: Opened, found: list[Diagnostic]) -> list[Diagnostic]:
    """As `ordc check` lists them."""
    return by_harm(found) if file.source.document.is_imported else found


def as_shown(file: Opened, found: Diagnostic) -> Json:
    span, document = found.span, file.source.document
    return file.range(span) | {
        "code": found.code,
        "severity": found.severity,
        "message": capitalized(found.message),
        "help": at_the_desk(found.help),
        "cite": cite(found.address) if found.address else "",
        "words": printed(document, span)[:_LONGEST_QUOTE] if span and span.end_line <= len(document.lines) else "",
    }


def _fixes(file: Opened, found: Diagnostic) -> list[Json]:
    offered = fixes(file.source.document, found)
    return [{"title": fix.title, "change": file.change(fix.edit), "needsReason": fix.needs_reason} for fix in offered]


def corrections(draft: Draft) -> Download:
    """The list for the board, in Word."""
    from ordc.outputs.corrections.listing import write_corrections

    source, path = opened(draft).source, Path(f"{Path(draft.name).stem}-corrections.docx")
    with folder_of({}):
        write_corrections(
            path, source.document, findings(source.document, others=[at.document for at in source.others])
        )
        return Download(path.name, path.read_bytes())
