"""Rules, definitions and lines of play as sentences, whatever the facts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized, listed, spelled
from ordc.explain.clauses import event
from ordc.explain.conditions import Clause, amount, answer, condition, is_either_or
from ordc.explain.english import in_sentence, label_of, name_of
from ordc.explain.nouns import agreeing, has_label, noun
from ordc.graph.nodes import Constant, Decision, Lookup, NodeId, Rule, Step, bars
from ordc.graph.program import Program

_SHORTEST_RANGE = 4
_DUTY = re.compile(r"what (.+ must)(?: do|( (?:contain|include|show)))( \(.*\))?")
"""A checklist's label, such as "What the plan must contain", which each item can finish as a sentence."""
_MUST = {"is": "be", "are": "be", "includes": "include", "include": "include"}


@dataclass(frozen=True, slots=True)
class Sentence:
    start: str
    clause: Clause | None = None
    """The condition with which it ends."""

    @property
    def text(self) -> str:
        words = self._with(self.clause.text) if self.clause else self.start
        return words if words.endswith(".") else f"{words}."

    @property
    def lead(self) -> str:
        """All of it; or, where its condition is a list, what stands before that."""
        return f"{self._with(self.clause.as_list[0])}:" if self.clause and self.clause.is_list else self.text

    def _with(self, words: str) -> str:
        return f"{self.start.removesuffix(',')}, {words}" if words.startswith("for ") else f"{self.start} {words}"


def rule_words(program: Program, decision: Decision, rule: Rule) -> str:
    """A table's cells are left out."""
    return _text(rule_sentences(program, decision, rule))


def line_words(program: Program, step: Step) -> str:
    return _text(line_sentences(program, step))


def _text(sentences: Iterable[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)


def _if(program: Program, start: str, test: NodeId | None) -> Sentence:
    return Sentence(start) if test is None else Sentence(f"{start} if", condition(program, test))


def rule_sentences(program: Program, decision: Decision, rule: Rule) -> list[Sentence]:
    first, *rest = _rule(program, decision, rule)
    each = f"for each {spelled(program.item_list(decision.each).singular)}" if decision.each else ""
    if opening := " ".join(filter(None, (each, "where no other rule holds" * rule.otherwise))):
        first = Sentence(f"{opening}, {in_sentence(program, first.start)}", first.clause)
    found = [Sentence(capitalized(first.start), first.clause), *rest]
    if rule.judge:
        found.append(Sentence(f"The {rule.judge.removeprefix('the ')} may excuse a shortfall"))
    higher = program.in_document_order(decision.rules[place].origin.address for place in rule.outranked_by)
    if higher and not rule.otherwise:
        found.append(Sentence(f"This gives way to {listed([cite(address) for address in higher])}"))
    if decision.combination in ("greatest", "least") and decision.rules[1:] and not rule.otherwise:
        found.append(Sentence(f"Where several rules hold, the {decision.combination} governs"))
    return found


def _rule(program: Program, decision: Decision, rule: Rule) -> Iterator[Sentence]:
    value, index = program.nodes[rule.value], program.outcomes.get(decision.key)
    if rule.requirement is not None:
        yield _requirement(program, decision, condition(program, rule.requirement))
    elif decision.type.kind == "boolean" and index is not None and not isinstance(value, Constant | Lookup):
        yield Sentence(f"{answer(program, index, True)} if, and only if,", condition(program, rule.value))
    else:
        result = _result(program, decision, rule)
        lines = (program.step(bar.line) for bar in bars(rule.gate))
        if rule.when is None and decision.type.kind == "boolean" and any(each.role == "exempt" for each in lines):
            # Bare, "You need a permit" would pass for the reader's own answer.
            result = f"unless an exemption applies, {in_sentence(program, result)}"
        # After ", rounded up", a closing "if" would seem to govern the rounding alone.
        if rule.when is None or ", " not in re.sub(r'"[^"]*"|\([^()]*\)', "", result):
            yield _if(program, result, rule.when)
            return
        if not (clause := condition(program, rule.when)).parts:
            yield Sentence(f"if {clause.text}, {in_sentence(program, result)}")
            return
        yield Sentence(result)
    if rule.when is not None:
        yield _if(program, "This applies", rule.when)


def _requirement(program: Program, decision: Decision, test: Clause) -> Sentence:
    label = label_of(program, decision)
    if test.verb in _MUST and not test.words.startswith("not "):
        return Sentence(f"{test.subject} must {_MUST[test.verb]} {test.words}")
    return Sentence(f'the requirement "{label}" is met if', test)


def _result(program: Program, decision: Decision, rule: Rule) -> str:
    value, index, subject = program.nodes[rule.value], program.outcomes.get(decision.key), noun(program, decision)
    if isinstance(value, Constant) and isinstance(value.value, bool) and index is not None:
        return answer(program, index, value.value)
    if isinstance(value, Constant) and value.value is None:
        own = decision.words.if_not_applicable
        return own.removesuffix(".") if own else f"{subject} {agreeing(subject, 'does')} not apply"
    if isinstance(value, Lookup) and not is_either_or(program, value):
        return f"the table gives {subject}"
    words = amount(program, rule.value, index)
    if decision.type.kind == "set":
        words = words.replace('" or "', '" and "')
        if decision.combination == "union" and words.startswith('"'):
            if duty := _DUTY.fullmatch(subject):
                return "{}{} {items}{}".format(*duty.groups(""), items=words if duty[2] else words.replace('"', ""))
            return f"{subject} {agreeing(subject, 'includes')} {words}"
    if decision.type.kind == "date" and not has_label(decision) and (happening := event(name_of(program, decision))):
        return f"{happening} {'' if re.match(r'[^,]*? (?:after|before) ', words) else 'on '}{words}"
    return f"{subject} {agreeing(subject, 'is')} {words}"


def line_sentences(program: Program, step: Step) -> list[Sentence]:
    """A definition, or an `only:`, `in force:`, `exempt:` or `apply:` line."""
    provisions = step.name if step.role == "definition" else _in_ranges(program, step.name)
    name = capitalized(provisions)
    match step.role:
        case "definition":
            return [_definition(program, step)]
        case "exempt":
            level = program.levels[step.argument]
            subject = f"The {program.item_list(level).singular}" if level else "A site"
            return [_if(program, f"{subject} is exempt from {_set_off(provisions, step.when)}", step.when)]
        case "apply":
            verb = "apply" if "§" in name.partition(", except")[0][1:] else "applies"
            return [_if(program, f"{_set_off(name, 0)} {verb} all the same", step.when)]
        case "in force":
            return [Sentence(f"{name} is in force {step.origin.wording.partition(':')[2].strip()}")]
        case _:
            return [_if(program, f"{name} applies only", step.argument)]


def _in_ranges(program: Program, provisions: str) -> str:
    """A long run of provisions that stand side by side is named by its ends."""
    addresses = [each.removeprefix("§ ") for each in re.split(", | and ", provisions)]
    if not addresses[_SHORTEST_RANGE - 1 :] or not all(each in program.parents for each in addresses):
        return provisions
    following = _following(program)
    runs: list[list[str]] = []
    for address in addresses:
        if not runs or following.get(runs[-1][-1]) != address:
            runs.append([])
        runs[-1].append(address)
    ranges = ([f"{run[0]} to {cite(run[-1])}"] if run[_SHORTEST_RANGE - 1 :] else run for run in runs)
    return listed([cite(each) for run in ranges for each in run])


@lru_cache(maxsize=4)
def _following(program: Program) -> dict[str, str]:
    """For each provision, the next that has the same parent."""
    last: dict[str, str] = {}
    found = {}
    for address in program.in_document_order(program.parents):
        found[last.get(parent := program.parents[address], "")] = address
        last[parent] = address
    return found


def _set_off(provisions: str, goes_on: NodeId | None) -> str:
    return f"{provisions}," if ", except" in provisions and goes_on is not None else provisions


def _definition(program: Program, step: Step) -> Sentence:
    if step.type.kind != "boolean":
        subject = noun(program, step)
        return Sentence(f"{capitalized(subject)} {agreeing(subject, 'is')} {amount(program, step.argument)}")
    meaning = condition(program, step.argument)
    if step.words.if_yes:
        return Sentence(f"We say that {in_sentence(program, step.words.if_yes)} if", meaning)
    return Sentence(f'"{label_of(program, step)}" means that', meaning)


def lines_by_address(program: Program) -> dict[str, list[Step | tuple[Decision, Rule]]]:
    """The definitions, rules and lines of play under each provision, in the order printed."""
    found: list[Step | tuple[Decision, Rule]] = [
        node for node in program.nodes if isinstance(node, Step) and node.role != "provision"
    ]
    found += [(decision, rule) for decision in map(program.decision, program.outcomes) for rule in decision.rules]
    grouped = defaultdict(list)
    for line in sorted(found, key=lambda line: (line if isinstance(line, Step) else line[1]).origin.span):
        grouped[(line if isinstance(line, Step) else line[1]).origin.address].append(line)
    return dict(grouped)
