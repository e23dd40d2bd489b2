"""Units, facts, definitions and outcomes: everything that gives a name a meaning."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized, spelled
from ordc.front.linking.names import SHARED
from ordc.front.lowering import expressions, lists, plain_words, quantities
from ordc.front.lowering.context import Context
from ordc.front.lowering.loops import report_loop
from ordc.front.lowering.ordering import after_their_needs
from ordc.front.lowering.type_names import limits_of, type_of
from ordc.front.syntax.tree import Expression, Formal, Name, Quantity, Word, walk
from ordc.graph.builder import FALSE
from ordc.graph.nodes import Combination, Constant, Decision, Fact, ItemList, Origin, Step
from ordc.graph.units import UNITS, Unit, base_unit, singular_of
from ordc.graph.values import COUNT, Kind, Type, describe_type, key_of, show

VERDICTS = ("met", "not met", "needs judgment")
"""What a requirement can come to. One that an official may excuse can also be "excused"."""

_QUESTIONS = {
    "boolean": "Yes or no: {}?",
    "date": "On what date: {}?",
    "set": "What are the {}?",
    "time": "At what time: {}?",
}
_COMBINATIONS: dict[str, tuple[Combination, tuple[Kind, ...]]] = {
    ", the greatest": ("greatest", ("number", "date")),
    ", the least": ("least", ("number", "date")),
    # Each of its rules is given the total, so they agree.
    ", the sum": ("agree", ("number",)),
}
_REPEATABLE = ("spelling", "row", "despite", "subject to", "given", "expect", "about", "legend", "footnote")


def check_clauses(context: Context, formal: Formal) -> None:
    seen = set()
    for clause in formal.clauses:
        if clause.keyword in seen and clause.keyword not in _REPEATABLE and clause.keyword not in plain_words.CLAUSES:
            help = 'join the two conditions with "and" or "or"' if clause.keyword == "when" else "keep one of them"
            context.report(
                "repeated-clause", f'this {formal.keyword}: line has "{clause.keyword}" twice', clause.span, help
            )
        seen.add(clause.keyword)


def declare_name(context: Context, formal: Formal) -> Formal:
    """Several `require:` lines may share a name; the first declares it."""
    assert formal.name
    first = context.declared.setdefault(context.key(formal.name), formal)
    is_shared = formal.keyword in SHARED and context.layout.at(first.span) is not context.layout.at(formal.span)
    if first is not formal and not (first.keyword == formal.keyword and (is_shared or formal.keyword == "require")):
        place = f"{context.layout.line_in_words(first.span)}, in {cite(first.address)}"
        message = f'"{formal.name.text}" is already declared, on {place}'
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
    singular, plural = (words[0].text, words[1].text) if words[1:] else (singular_of(words[0].text), words[0].text)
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


def declare_list(context: Context, formal: Formal) -> None:
    lists.declare_list(context, formal, plain_words.words_of(context, formal, COUNT))


def declare_fact(context: Context, formal: Formal) -> None:
    assert formal.name
    name, written = formal.name.text, formal.get("type")
    if written.base == "a checklist":
        raise context.report("wrong-type", "only an outcome can be a checklist", written.span, 'write any of "a", "b"')
    type = type_of(context, written)
    low, high = limits_of(context, written, type, name)
    question, judge = formal.get("ask"), formal.get("judged by")
    default_question = _QUESTIONS.get(type.kind, "What is the {}?").format(name)
    fact = Fact(
        type, context.origin(formal.span), name, key_of(name), 0, question.text if question else default_question,
        judge.text if judge else "", None, low, high,
        each=lists.level_of(context, formal), words=plain_words.words_of(context, formal, type),
    )  # fmt: skip
    node = context.bound[fact.key] = context.graph.add(fact)
    if (assumed := formal.get("assume")) and not isinstance(assumed, Name):
        context.graph.nodes[node] = replace(fact, assumption=fact_value(context, assumed, fact))


def number_facts(context: Context) -> None:
    """Give the facts and lists their places, in the order printed."""
    bound = (context.bound[key] for key in context.declared if key in context.bound)
    asked = [(at, node) for at in bound if isinstance(node := context.graph.nodes[at], Fact | ItemList)]
    for place, (at, node) in enumerate(asked):
        context.graph.nodes[at] = replace(node, index=place)


def declare_exception(context: Context, formal: Formal) -> None:
    """The condition under which nothing is assumed after all."""
    if (written := formal.get("assumed unless")) and formal.name:
        fact, test = context.fact(formal.name), expressions.condition(context, written)
        context.graph.nodes[context.named(formal.name)] = replace(fact, asked_when=test)


def declare_stand_in(context: Context, formal: Formal) -> None:
    """An `assume:` that names another fact or a definition."""
    if not isinstance(written := formal.get("assume"), Name):
        return
    assert formal.name
    fact = context.fact(formal.name)
    node = expressions.value(context, written, fact.type, fact.name)
    type = context.graph.type(node)
    if isinstance(context.graph.nodes[context.named(written)], Decision):
        help = "name a fact, or a definition"
        raise context.report("not-a-fact", f'"{written.text}" is an outcome', written.span, help)
    if (type.optional and not fact.type.optional) or (fact.type.whole and not type.whole):
        may_be = "none" if type.optional and not fact.type.optional else "a fraction"
        message = f'"{written.text}" may be {may_be}, and "{fact.name}" cannot'
        raise context.report("wrong-type", message, written.span, "give the two the same type")
    context.graph.nodes[context.named(formal.name)] = replace(fact, stand_in=node)


def fact_value(context: Context, written: Expression, fact: Fact) -> Constant:
    """What `assume:` or `given` says of a fact."""
    node = literal(context, written, fact.type, fact.name)
    if isinstance(node.value, Fraction) and (cause := fact.refuses(node.value)):
        message = f'"{fact.name}" cannot be {show(node.value, fact.type)}: {cause}'
        raise context.report("impossible-value", message, written.span, "change the value, or the fact's range")
    return node


def literal(context: Context, written: Expression, type: Type, subject: str) -> Constant:
    if isinstance(written, Word) and written.text == "one":
        written = Quantity(written.span, "1", None)
    node = context.graph.nodes[expressions.value(context, written, type, subject, bare_numbers=True)]
    if not isinstance(node, Constant):
        raise context.report(
            "wrong-type", "a plain value is needed here", written.span, "work it out, and write the result"
        )
    return node


def declare_outcome(context: Context, formal: Formal, checklist: tuple[str, ...]) -> None:
    """Its rules come later. `checklist` is what they add to it, should it be one."""
    assert formal.name
    name, written = formal.name.text, formal.get("type")
    combination: Combination = "agree"
    if formal.keyword == "require":
        lines = context.lines_about(formal)
        type = Type("choice", choices=(*VERDICTS, *["excused"] * any(line.get("unless excused by") for line in lines)))
    elif written.base == "a checklist":
        type, combination = Type("set", choices=checklist), "union"
    else:
        type = type_of(context, written)
    if written and (written.limits or written.optional):
        help = 'limit a rule with ", not less than" or ", not more than"; a rule may give "not applicable"'
        context.report("wrong-type", 'only a fact can have a range or "or none"', written.span, help)
    if word := formal.get("combination"):
        combination, kinds = _COMBINATIONS[word.text]
        if type.kind not in kinds:
            message = f"{describe_type(type)} has no {'sum' if word.text == ', the sum' else 'greatest or least'}"
            raise context.report("wrong-type", message, word.span, "leave it out")
    words, each = plain_words.words_of(context, formal, type), lists.level_of(context, formal)
    for line in context.lines_about(formal)[1:] if formal.keyword == "require" else ():
        words = plain_words.joined(words, plain_words.words_of(context, line, type))
    key, label = context.key(formal.name), words.label or capitalized(spelled(name, context.acronyms))
    if key != key_of(name):
        label += f" ({context.layout.at(formal.span).document.setting('ordinance')})"
    type, origin = replace(type, optional=True), context.origin(formal.span)
    decision = Decision(type, origin, name, key, label, combination, (), FALSE, each=each, words=words)
    context.bound[key] = context.graph.add(decision)


def declare_definitions(context: Context) -> None:
    """Each after those that it uses, since its type comes from theirs."""
    lines = {key: formal for key, formal in context.declared.items() if formal.keyword == "define"}

    def needs(key: str) -> list[str]:
        used = (context.key(part) for part in walk(lines[key].get("value")) if isinstance(part, Name))
        return [name for name in used if name in lines]

    order, loops = after_their_needs(lines, needs)
    for loop in loops:
        members = [lines[key] for key in loop]
        report_loop(context, [(f'"{at.name.text}"', Origin(at.address, at.name.span, "")) for at in members if at.name])
    context.each_line((lines[key] for key in order), _declare_definition)


def _declare_definition(context: Context, formal: Formal) -> None:
    assert formal.name
    value = expressions.term(context, formal.get("value")).node
    words = plain_words.words_of(context, formal, context.graph.type(value))
    step = Step(
        context.graph.type(value), context.origin(formal.span), "definition", formal.name.text, value, words=words
    )
    context.bound[context.key(formal.name)] = context.graph.add(step)
