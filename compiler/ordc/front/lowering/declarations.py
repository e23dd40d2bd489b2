"""Units, facts, definitions and outcomes: everything that gives a name a meaning."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized
from ordc.front.lowering import expressions, quantities
from ordc.front.lowering.context import Context
from ordc.front.lowering.loops import report_loop
from ordc.front.lowering.ordering import after_their_needs
from ordc.front.lowering.type_names import limits_of, type_of
from ordc.front.syntax.tree import Expression, Formal, Name, Word, walk
from ordc.graph.builder import FALSE
from ordc.graph.nodes import Combination, Constant, Decision, Fact, Origin
from ordc.graph.units import UNITS, Unit, base_unit
from ordc.graph.values import Type, describe_type, key_of, show

VERDICTS = ("met", "not met", "needs judgment")

_QUESTIONS = {"boolean": "Yes or no: {}?", "date": "On what date: {}?", "set": "What are the {}?"}
_REPEATABLE = ("spelling", "row", "despite", "subject to", "given", "expect", "about")


def check_clauses(context: Context, formal: Formal) -> None:
    seen = set()
    for clause in formal.clauses:
        if clause.keyword in seen and clause.keyword not in _REPEATABLE:
            help = 'join the two conditions with "and" or "or"' if clause.keyword == "when" else "keep one of them"
            context.report(
                "repeated-clause", f'this {formal.keyword}: line has "{clause.keyword}" twice', clause.span, help
            )
        seen.add(clause.keyword)


def declare_name(context: Context, formal: Formal) -> Formal:
    """Several `require:` lines may share a name; the first declares it."""
    assert formal.name
    first = context.declared.setdefault(key_of(formal.name.text), formal)
    if first is not formal and not first.keyword == formal.keyword == "require":
        message = f'"{formal.name.text}" is already declared, on line {first.span.line}, in {cite(first.address)}'
        help = "a name is visible everywhere, so declare it once; or give this one another name"
        raise context.report("declared-twice", message, formal.name.span, help)
    return formal


def declare_units(context: Context) -> None:
    lines = {word.text.casefold(): formal for formal in context.formals("unit") for word in formal.all("spelling")}
    places = {formal.span: formal for formal in context.formals("unit")}

    def needs(formal: Formal) -> list[Formal]:
        parts = (part for value in formal.all("value") for part in walk(value))
        words = [part.text.casefold() for part in parts if isinstance(part, Word)]
        return [lines[word] for word in words if word in lines]

    order, _ = after_their_needs(places, lambda span: [formal.span for formal in needs(places[span])])
    context.each_line((places[span] for span in order), _declare_unit)


def _declare_unit(context: Context, formal: Formal) -> None:
    words: list[Word] = formal.all("spelling")
    context.unreadable.update(key_of(word.text) for word in words if word.text.casefold() not in UNITS)
    singular, plural = words[0].text, words[min(1, len(words) - 1)].text
    unit = base_unit(singular, plural)
    if written := formal.get("value"):
        node = expressions.term(context, written).node
        size, measure = quantities.value_of(context, node), context.graph.type(node).unit
        if size is None or size <= 0:
            raise context.report(
                "bad-number", "a unit is a fixed amount above zero", written.span, "write, say, 16.5 feet"
            )
        unit = Unit(singular, plural, size * measure.size, measure.dimension)
    for word in words:
        if context.units.setdefault(word.text.casefold(), unit) != unit:
            raise context.report("declared-twice", f'"{word.text}" is already a unit', word.span, "use it as it is")


def declare_fact(context: Context, formal: Formal, index: int) -> None:
    assert formal.name
    name, written = formal.name.text, formal.get("type")
    if written.base == "a checklist":
        raise context.report("wrong-type", "only an outcome can be a checklist", written.span, 'write any of "a", "b"')
    type = type_of(context, written)
    low, high = limits_of(context, written, type, name)
    question, judge = formal.get("ask"), formal.get("judged by")
    default_question = _QUESTIONS.get(type.kind, "What is the {}?").format(name)
    fact = Fact(
        type, context.origin(formal.span), name, key_of(name), index, question.text if question else default_question,
        judge.text if judge else "", None, low, high,
    )  # fmt: skip
    node = context.bound[fact.key] = context.graph.add(fact)
    if assumed := formal.get("assume"):
        context.graph.nodes[node] = replace(fact, assumption=fact_value(context, assumed, fact))


def fact_value(context: Context, written: Expression, fact: Fact) -> Constant:
    """What `assume:` or `given` says of a fact."""
    node = literal(context, written, fact.type, fact.name)
    if isinstance(node.value, Fraction) and (cause := fact.refuses(node.value)):
        message = f'"{fact.name}" cannot be {show(node.value, fact.type)}: {cause}'
        raise context.report("impossible-value", message, written.span, "change the value, or the fact's range")
    return node


def literal(context: Context, written: Expression, type: Type, subject: str) -> Constant:
    node = context.graph.nodes[expressions.value(context, written, type, subject, bare_numbers=True)]
    if not isinstance(node, Constant):
        raise context.report(
            "wrong-type", "a plain value is needed here", written.span, "work it out, and write the result"
        )
    return node


def declare_outcome(context: Context, formal: Formal, checklist: tuple[str, ...]) -> None:
    """Its rules come later. `checklist` is what they add to it, should it be one."""
    assert formal.name
    name, written, label = formal.name.text, formal.get("type"), formal.get("label")
    combination: Combination = "agree"
    if formal.keyword == "require":
        type = Type("choice", choices=VERDICTS)
    elif written.base == "a checklist":
        type, combination = Type("set", choices=checklist), "union"
    else:
        type = type_of(context, written)
    if written and (written.limits or written.optional):
        help = 'limit a rule with ", not less than" or ", not more than"; a rule may give "not applicable"'
        context.report("wrong-type", 'only a fact can have a range or "or none"', written.span, help)
    if word := formal.get("combination"):
        if type.kind not in ("number", "date"):
            raise context.report(
                "wrong-type", f"{describe_type(type)} has no greatest or least", word.span, "leave it out"
            )
        combination = "greatest" if word.text == ", the greatest" else "least"
    heading = label.text if label else capitalized(name)
    origin = context.origin(formal.span)
    decision = Decision(replace(type, optional=True), origin, name, key_of(name), heading, combination, (), FALSE)
    context.bound[decision.key] = context.graph.add(decision)


def declare_definitions(context: Context) -> None:
    """Each after those that it uses, since its type comes from theirs."""
    lines = {key: formal for key, formal in context.declared.items() if formal.keyword == "define"}

    def needs(key: str) -> list[str]:
        used = (key_of(part.text) for part in walk(lines[key].get("value")) if isinstance(part, Name))
        return [name for name in used if name in lines]

    order, loops = after_their_needs(lines, needs)
    for loop in loops:
        members = [lines[key] for key in loop]
        report_loop(context, [(f'"{at.name.text}"', Origin(at.address, at.name.span, "")) for at in members if at.name])
    context.each_line((lines[key] for key in order), _declare_definition)


def _declare_definition(context: Context, formal: Formal) -> None:
    assert formal.name
    value = expressions.term(context, formal.get("value")).node
    name = formal.name.text
    context.bound[key_of(name)] = context.graph.step("definition", name, context.origin(formal.span), value)
