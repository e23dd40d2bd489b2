"""Alters each number, date and comparison in the bundled ordinances in turn, and puts each mutant to `ordc diff`.

Every witness is replayed in the interpreter, from its JSON. Every outcome that is proved unchanged is tried on the
source's examples, moved onto the old and the new threshold. Usage: python benchmarks/mutations.py [ORD...]
"""

import json
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from ordc.backends.z3.witness import thresholds
from ordc.base.diagnostics import Span
from ordc.graph.nodes import Constant
from ordc.graph.values import DATE, show
from ordc.outputs.amendments.amendment import compare
from ordc.outputs.amendments.versions import read_version, version_of
from ordc.pipeline import compile_source
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.outcomes import outcome_of

OPERATIVE = ("define", "rule", "only", "exempt", "apply", "require", "table", "in force")
SWAPS = [
    ("<", "<="), (">", ">="), ("is less than", "is at most"), ("is more than", "is at least"),
    ("is before", "is on or before"), ("is after", "is on or after"), ("not less than", "not more than"),
]  # fmt: skip
OPPOSITE = {one: other for pair in SWAPS for one, other in (pair, pair[::-1])} | {"up to": "under", "over": "at least"}
COMPARISON = re.compile(
    r'"[^"]*"|(<=|>=|<|>|\b(?:' + "|".join(word for word in OPPOSITE if word[0].isalpha()) + r")\b)"
)
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


@dataclass(frozen=True)
class Mutant:
    span: Span
    words: str

    def applied_to(self, lines):
        at, line = self.span.line - 1, lines[self.span.line - 1]
        changed = line[: self.span.column - 1] + self.words + line[self.span.end_column - 1 :]
        return "\n".join([*lines[:at], changed, *lines[at + 1 :]])


def mutants(version):
    statements = (each for each in version.document.statements if each.keyword in OPERATIVE)
    lines = [line for each in statements for line in each.lines if not line.text.startswith(("label:", "unless"))]
    found = {}
    for line in lines:
        for match in filter(lambda match: match[1], COMPARISON.finditer(line.text)):
            span = Span(line.number, line.column + match.start(), line.number, line.column + match.end())
            found[span] = OPPOSITE[match[1]]
    numbers = {line.number for line in lines}
    for node in version.program.nodes:
        span = node.origin.span
        if isinstance(node, Constant) and span.line == span.end_line and span.line in numbers:
            written = version.document.lines[span.line - 1][span.column - 1 : span.end_column - 1]
            if isinstance(node.value, date):
                found[span] = show(node.value + timedelta(1), DATE)
            elif isinstance(node.value, Fraction) and (match := NUMBER.match(written.lstrip("$"))):
                start = span.column + written.index(match[0])
                found[Span(span.line, start, span.line, start + len(match[0].rstrip(",")))] = _next_up(match[0])
    return [Mutant(span, words) for span, words in sorted(found.items())]


def _next_up(digits):
    """One more in the last place."""
    whole, point, part = digits.replace(",", "").partition(".")
    more = str(int(whole + part) + 1).zfill(len(part) + 1)
    return more[: len(more) - len(part)] + point + more[len(more) - len(part) :]


def judge(old, mutant):
    """What came of a mutant, and its number of witnesses. Raises `AssertionError` if `diff` was wrong."""
    new = version_of(compile_source(mutant.applied_to(old.document.lines), "mutant.ord"))
    if not new.runs:
        return "refused by the compiler", 0
    effects = compare(old, new).effects
    for change in effects.changes:
        _replay(old.program, new.program, json.loads(json.dumps(change.to_dict())))
    _try_unchanged(old.program, new.program, effects.unchanged, mutant)
    return "not proved" if effects.not_proved else "differs" if effects.changes else "proved equal", len(
        effects.changes
    )


def _replay(old, new, change):
    day = date.fromisoformat(change["as_of"]) if "as_of" in change else date.today()
    before, after = (_decided(program, change["outcome"], change["witness"], day) for program in (old, new))
    assert (before, after) == (change["old"], change["new"]), change
    assert (before["status"], before.get("value")) != (after["status"], after.get("value")), change


def _decided(program, key, facts, day):
    trace = evaluate(program, read_site(program, facts).facts, day)
    return outcome_of(trace, program.decision(key)).to_dict()


def _try_unchanged(old, new, keys, mutant):
    uses = {key: {old.nodes[at].origin.span.line for at in old.needed_by([old.outcomes[key]])} for key in keys}
    if not (keys := [key for key in keys if mutant.span.line in uses[key]]):
        return
    tests = [relation.test for relation in old.relations]
    needed = {each: each.needed_by([*tests, *(each.outcomes[key] for key in keys)]) for each in (old, new)}
    edges = [
        {fact.key: edge.value}
        for program in (old, new)
        for fact, edge in thresholds(program, program.order)
        if edge.origin.span.line == mutant.span.line
    ]
    for example in old.examples:
        for edge in edges or [{}]:
            facts, day = {**example.facts, **edge}, example.as_of or date.today()
            before, after = (evaluate(program, facts, day, only=needed[program]) for program in (old, new))
            if any(before.states[test] is False for test in tests):
                continue
            for key in keys:
                was, now = before.states[old.outcomes[key]], after.states[new.outcomes[key]]
                assert was == now or before.missing(was) or after.missing(now), (key, example.title, edge)


def main(sources):
    for source in sources:
        old, counts, witnesses, start = read_version(source), Counter(), 0, time.process_time()
        for mutant in mutants(old):
            verdict, shown = judge(old, mutant)
            counts[verdict] += 1
            witnesses += shown
            if verdict != "differs":
                line = old.document.lines[mutant.span.line - 1].strip()
                print(f"  {verdict}: line {mutant.span.line}, {mutant.words!r} in {line}", flush=True)
        tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        seconds = time.process_time() - start
        print(f"{source}: {counts.total()} mutants: {tally}; {witnesses} witnesses replayed; {seconds:.0f} s of CPU")


if __name__ == "__main__":
    main(sys.argv[1:] or ["bellevue", "somerset"])
