"""`ordc why`"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import zip_longest
from pathlib import Path

import click

from ordc.base.diagnostics import Diagnostic, OrdcError, cite, cite_all
from ordc.base.words import did_you_mean
from ordc.cli import terminal
from ordc.cli.options import FILE, json_option, print_json
from ordc.cli.screen import placed, show_questions
from ordc.cli.site_facts import site_of, site_options
from ordc.cli.terminal import CITES_WIDTH
from ordc.explain import by_part
from ordc.explain.answers import assumption
from ordc.explain.items import asked_for, item_named, prefix_of
from ordc.explain.questions import most_telling
from ordc.explain.reasons import Reason
from ordc.explain.summary import in_brief
from ordc.explain.why import Explanation, cited_in, explain_name, explain_provision
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.loading import load_document, load_program
from ordc.run.evaluate import evaluate_parts
from ordc.run.traces import Trace
from ordc.text.document import addresses


@click.command("why")
@click.argument("source", metavar="ORD")
@click.argument("what")
@site_options
@click.option("--item", default="", metavar="NAME", help="Explain it for one item, such as front or signs.front.")
@click.option("--official", type=FILE, metavar="FILE", help="The enacted text, to show beside the source's words.")
@json_option
def command(
    source: str,
    what: str,
    facts: Path | None,
    settings: Mapping[str, str],
    as_of: date,
    item: str,
    official: Path | None,
    as_json: bool,
) -> None:
    """Explain an outcome, or whether a provision applies.

    WHAT is the name of an outcome or a definition, or a provision's address. For one item it may be a path, such
    as signs.front.height_limit.
    """
    program = load_program(source)
    if key_of(what.partition(".")[0]) in program.lists and what.count(".") > 1 and not item:
        item, _, what = what.rpartition(".")
    explain = _explainer(program, source, what)
    traces = evaluate_parts(program, site_of(program, facts, settings), as_of)
    explanations = {name: explain(item_named(trace, item)) for name, trace in traces.items()}
    enacted = _enacted(program, source, official, explanations) if official else {}
    if as_json:
        words = {"official": {address: printed for address, (_, printed) in enacted.items()}} if official else {}
        print_json(by_part.as_dict(program, explanations) | words)
    else:
        _show(program, explanations)
        _show_enacted(enacted)


def _explainer(program: Program, source: str, what: str) -> Callable[[Trace], Explanation]:
    labels = {key_of(program.decision(key).label): key for key in program.outcomes}
    names = labels | {key: key for key in (*program.outcomes, *program.definitions)}
    if key := names.get(key_of(what)):
        return lambda trace: explain_name(trace, key)
    exact = what.strip("§ ")
    document = None if exact in program.positions else load_document(source)
    address = addresses.resolve(document, what, "") if document and exact else exact
    if address and address in program.positions:
        return lambda trace: explain_provision(trace, address)
    likely = document and what.strip("§ .") and addresses.likely(document, what, "")
    help = did_you_mean(key_of(what), names.values()) or (f"did you mean {cite(likely)}?" if likely else "")
    help = "it is a fact, which you give" if key_of(what) in (*program.facts, *program.lists) else help
    message = f'"{what}" is not an outcome, a definition or a provision of {program.id}'
    raise OrdcError([Diagnostic("unknown-name", message, help=help or "ordc decide lists the outcomes")])


def _show(program: Program, explanations: Mapping[str, Explanation]) -> None:
    found = list(explanations.values())
    click.echo("\n\n".join("\n".join(_tree_lines(program, tree)) for tree in by_part.trees(explanations)))
    waiting = (each.result.get("missing") or each.result.get("waits_for", ()) for each in found)
    show_questions("Still open", program, most_telling(program, waiting))
    if assumed := {path: value for each in found for path, value in each.assumed.items()}:
        terminal.heading("Assumed")
        rows = [
            (placed(assumption(program, node, value), prefix_of(path)[:-1]), cite(node.origin.address))
            for path, value in assumed.items()
            for node in [asked_for(program, path)]
        ]
        terminal.table(rows, (terminal.width() - CITES_WIDTH - 4, CITES_WIDTH))
    _show_readings(program, found)


def _tree_lines(program: Program, reason: Reason, first: str = "", rest: str = "") -> Iterator[str]:
    room = terminal.width() - CITES_WIDTH - 2
    texts, addresses = (
        terminal.wrapped(reason.text, max(24, room - len(first))),
        terminal.wrapped(cite_all(in_brief(program, reason.cites) if first else reason.cites), CITES_WIDTH),
    )
    below = rest + ("│ " if reason.reasons else "  ")
    for place, (text, cited) in enumerate(zip_longest(texts, addresses, fillvalue="")):
        yield f"{(below if place else first) + text:{room}}  {cited}".rstrip()
    for place, child in enumerate(reason.reasons, 1):
        last = place == len(reason.reasons)
        yield from _tree_lines(program, child, rest + ("└─ " if last else "├─ "), rest + ("   " if last else "│  "))


def _show_readings(program: Program, explanations: Sequence[Explanation]) -> None:
    """Those that only concern exemptions that do not apply are named, not spelled out."""
    cited = {at for each in explanations for address in cited_in(each.tree, False) for at in program.lineage(address)}
    readings = dict.fromkeys(reading for each in explanations for reading in each.readings)
    aside = [reading for reading in readings if not reading.about and reading.origin.address not in {"", *cited}]
    aside = aside if len(aside) > 1 else []
    if readings:
        terminal.heading("How unclear passages were read (not enacted text)")
    for reading in readings:
        if reading not in aside:
            words = reading.text + (f" ({reading.author})" if reading.author else "")
            terminal.columns((cite(reading.origin.address), words), (20, terminal.width() - 24))
    if aside:
        places = cite_all(dict.fromkeys(reading.origin.address for reading in aside))
        terminal.paragraph(f"The exemptions that do not apply have readings too: ask why of {places}.")


def _enacted(
    program: Program, source: str, official: Path, explanations: Mapping[str, Explanation]
) -> dict[str, tuple[str, str | None]]:
    """For each provision that the explanations rest on, the source's words and the official ones."""
    from ordc.text.review.official import official_words

    if not (document := load_document(source)):
        raise click.UsageError("--official needs the source, since a stored graph has no words")
    words = official_words(document, official)
    cited = program.in_document_order(
        at for each in explanations.values() for at in cited_in(each.tree, False) if at in document.by_address
    )
    return {address: (document.by_address[address].text, words.get(address)) for address in cited}


def _show_enacted(enacted: Mapping[str, tuple[str, str | None]]) -> None:
    half = (terminal.width() - 4) // 2
    for address, (ours, official) in enacted.items():
        terminal.heading(cite(address))
        official = "the official file has no such provision" if official is None else official
        terminal.columns((f"In this source: {ours}", f"As enacted: {official}"), (half, half))
