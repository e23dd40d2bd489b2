"""`ordc check`: every fault in a source, or in the code that a town already has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ordc.base.bundled import locate
from ordc.base.collector import collector_paused
from ordc.base.diagnostics import Diagnostic, SourceError, in_order
from ordc.base.files import is_same_file, read_text
from ordc.base.words import counted, listed
from ordc.cli.documents import import_options, opened
from ordc.cli.options import FILE, json_option, print_json
from ordc.cli.progress import progress_bar

if TYPE_CHECKING:
    from ordc.text.document.model import Document
    from ordc.text.review.texts import Text

    Checked = Sequence[tuple[Text, list[Diagnostic]]]


@click.command("check")
@click.argument("file", type=FILE)
@import_options
@click.option("--dismissals", type=FILE, metavar="FILE", help='"dismiss:" lines, for a document that cannot hold them.')
@click.option("--report", type=FILE, metavar="OUT", help="Write a list of corrections, as .docx, .html or .md.")
@click.option("--official", type=FILE, metavar="FILE", help="The enacted text, to line up with the source.")
@click.option("--record", is_flag=True, help="Write the fingerprints of the --official words into the source.")
@click.option("--coverage", is_flag=True, help="Show which provisions are encoded.")
@click.option("--all", "thorough", is_flag=True, help="Add the findings that are more often false than true.")
@json_option
@collector_paused()
def command(
    file: Path,
    first_section: str | None,
    sections: Path | None,
    dismissals: Path | None,
    report: Path | None,
    official: Path | None,
    record: bool,
    coverage: bool,
    thorough: bool,
    as_json: bool,
) -> None:
    """Find broken references and other faults.

    FILE is a .ord source, a folder of them that make one code, a bundled ordinance, or any file that "ordc import"
    reads. The exit status is 1 if there is an error, and 0 if there are only warnings.
    """
    from ordc.text.document.checks import by_harm, findings
    from ordc.text.document.dismissals import dismiss
    from ordc.text.review.kept import read_kept
    from ordc.text.review.official import check_official, read_official
    from ordc.text.review.texts import is_source

    path = locate(file)
    _refuse_misuse(file, path, report, official, record, [path, official, dismissals, sections])
    if path.is_dir():
        if official or first_section or sections or dismissals:
            raise click.UsageError("--official, --dismissals and the options for lost headings need one file")
        _check_code(path, report, coverage=coverage, thorough=thorough, as_json=as_json)
        return
    text, found = _compiled(path) if is_source(path) else (opened(path, first_section, sections), [])
    enacted = read_official(text.document, official, first_section, sections) if official else None
    if enacted and record:
        _record(text, enacted)
        text, found = _compiled(path)
    document = text.document
    kept = read_kept(dismissals, document) if dismissals else []
    with progress_bar(f"Checking {path.name}") as advance:
        is_needed = report or text.imported or thorough
        of_words = findings(document, kept, thorough=thorough, progress=advance) if is_needed else None
    found = of_words.standing if of_words and text.imported else dismiss(document, found, kept)[0]
    if of_words and thorough and not text.imported:
        found = _with_doubtful(found, of_words.standing)
    found += check_official(document, enacted) if enacted else ()
    found = by_harm(found) if document.is_imported else in_order(found)
    if report and of_words:
        from ordc.outputs.corrections.listing import write_corrections

        write_corrections(report, document, of_words)
        click.echo(f"Wrote {report}.", err=True)
    _conclude(path, [(text, found)], _coverage(document) if coverage else None, as_json)


def _check_code(folder: Path, report: Path | None, *, coverage: bool, thorough: bool, as_json: bool) -> None:
    from ordc.pipeline import compile_code
    from ordc.text.document.checks import findings
    from ordc.text.review.texts import Text

    code = compile_code(folder)
    documents = [*(file.document for file in code.files), *code.used]
    checked = []
    for file in code.files:
        found = list(file.diagnostics)
        if thorough:
            others = [each for each in documents if each is not file.document]
            found = in_order(_with_doubtful(found, findings(file.document, others=others, thorough=True).standing))
        checked.append((Text(Path(file.document.path), file.document), found))
    if report:
        from ordc.outputs.corrections.listing import write_corrections

        write_corrections(report, code.document, findings(code.document, others=code.used, thorough=thorough))
        click.echo(f"Wrote {report}.", err=True)
    _conclude(folder, checked, _coverage(code.document) if coverage else None, as_json)


def _with_doubtful(found: list[Diagnostic], every: list[Diagnostic]) -> list[Diagnostic]:
    known = {(each.code, each.span) for each in found}
    sure = [each for each in found if each.code != "unread-outline"]
    return sure + [each for each in every if (each.code, each.span) not in known]


def _refuse_misuse(
    file: Path, path: Path, report: Path | None, official: Path | None, record: bool, inputs: Sequence[Path | None]
) -> None:
    if record and not official:
        raise click.UsageError("--record needs --official FILE")
    if record and (path != file or path.suffix.lower() != ".ord"):
        raise click.UsageError("--record writes into a .ord file, so give the path of one")
    if report and report.suffix.lower() not in (".docx", ".html", ".htm", ".md"):
        raise click.UsageError("the name after --report must end in .docx, .html or .md")
    if any(is_same_file(report, each) for each in inputs):
        raise click.UsageError(f"--report would write over {report}, which is being read")


def _compiled(path: Path) -> tuple[Text, list[Diagnostic]]:
    from ordc.pipeline import compile_source
    from ordc.text.review.texts import Text

    compilation = compile_source(read_text(path, SourceError), str(path))
    return Text(path, compilation.document), list(compilation.diagnostics)


def _record(text: Text, enacted: Document) -> None:
    from ordc.text.review.record import record_fingerprints

    click.echo(f"Recorded {counted(record_fingerprints(text.path, enacted), 'fingerprint')} in {text.path}.", err=True)


def _coverage(document: Document) -> Mapping[str, str]:
    from ordc.text.document.coverage import coverage

    return coverage(document)


def _conclude(path: Path, checked: Checked, coverage: Mapping[str, str] | None, as_json: bool) -> None:
    severities = Counter(finding.severity for _, found in checked for finding in found)
    if as_json:
        listing = [
            text.to_dict(finding) | ({"file": str(text.path)} if text.path != path else {})
            for text, found in checked
            for finding in found
        ]
        print_json({"diagnostics": listing, **({} if coverage is None else {"coverage": coverage})})
    else:
        paragraphs = [text.render(finding) for text, found in checked for finding in found]
        paragraphs += _coverage_paragraphs(coverage) if coverage else ()
        counts = listed([counted(severities[each], each) for each in ("error", "warning") if severities[each]])
        provisions = counted(sum(len(text.document.provisions) for text, _ in checked), "provision")
        click.echo("\n\n".join([*paragraphs, f"{path.name or path}: {counts or 'no faults'} in {provisions}."]))
    if severities["error"]:
        click.get_current_context().exit(1)


def _coverage_paragraphs(coverage: Mapping[str, str]) -> list[str]:
    width, totals = max(map(len, coverage)), Counter(coverage.values())
    shares = (f"{totals[state]:,} {state}" for state in ("encoded", "no rule", "untouched"))
    states = (f"{address:<{width}}  {state}" for address, state in coverage.items())
    return ["\n".join(states), f"Coverage: {', '.join(shares)}."]
