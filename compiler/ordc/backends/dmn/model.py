"""The model as XML, with a diagram so that a modeller can show it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from ordc.backends.dmn import limits
from ordc.backends.dmn.feel import strings, words_in
from ordc.backends.dmn.library import Function, functions
from ordc.backends.dmn.translation import Formula, Input, Translation
from ordc.backends.symbolic.unrolling import unrolled
from ordc.base.xml import Element, add, document, serialized
from ordc.graph.program import Program

NAMESPACE = "https://www.omg.org/spec/DMN/20191111/MODEL/"
_PREFIXES = {
    "dmndi": "https://www.omg.org/spec/DMN/20191111/DMNDI/",
    "dc": "http://www.omg.org/spec/DMN/20180521/DC/",
    "di": "http://www.omg.org/spec/DMN/20180521/DI/",
}
_TYPES = {"boolean": "boolean", "number": "number", "date": "date", "time": "time", "choice": "string", "set": "string"}
_WIDTH, _HEIGHT, _ACROSS, _DOWN = 220, 60, 400, 90

Part = Input | Formula | Function


@dataclass(frozen=True, slots=True)
class Model:
    xml: bytes
    omitted: Mapping[str, str]
    """Why, by each outcome's key."""
    rounded: Sequence[str]
    renamed: Mapping[str, str]
    """The names of the facts and outcomes whose keys FEEL keeps for itself."""
    lists: Sequence[str] = ()
    """The keys of the lists. The model takes a site with no more than one item in each."""


def as_dmn(program: Program) -> Model:
    omitted = limits.inexpressible(program)
    outcomes = [key for key in program.outcomes if key not in omitted]
    translation = Translation(unrolled(program, 1), outcomes)
    parts: dict[str, Part] = {each.name: each for each in translation.inputs}
    parts |= {each.name: each for each in translation.formulas} | functions(program)
    needs = _needs(parts, [translation.names[key] for key in outcomes])
    ids = {name: f"_{number}" for number, name in enumerate((name for name in parts if name in needs), 1)}
    root = document("definitions", NAMESPACE, **_PREFIXES)
    root.attrib.update({"id": "_model", "name": program.id, "namespace": f"urn:ordc:{program.id}", "exporter": "ordc"})
    about = [program.title, program.jurisdiction, f"Source hash: {program.source_hash}", program.notice]
    about += (f"Left out: {key}, because {reason}." for key, reason in omitted.items())
    about += [f"Left out: sites with more than one item in any of: {', '.join(program.lists)}."] * bool(program.lists)
    add(root, "description", "\n".join([*filter(None, about), "This is not legal advice."]))
    types = {name: _type(root, part) for name in ids if isinstance(part := parts[name], Input)}
    for name in ids:
        _add_part(root, name, parts, needs[name], ids, types.get(name, "Any"))
    _add_diagram(root, needs, ids)
    renamed = {key: name for key, name in translation.names.items() if key != name and name in ids}
    rounded = [key for key in limits.rounded(program) if key not in omitted]
    return Model(serialized(root), omitted, rounded, renamed, list(program.lists))


def _needs(parts: Mapping[str, Part], outcomes: list[str]) -> dict[str, list[str]]:
    """Each part that the outcomes come to use, and the parts that it uses itself."""
    needs: dict[str, list[str]] = {}
    while outcomes:
        if (name := outcomes.pop()) not in needs:
            part = parts[name]
            text = "" if isinstance(part, Input) else part.body if isinstance(part, Function) else part.expression
            used = (word for word in words_in(text) if word in parts)
            needs[name] = [word for word in used if isinstance(part, Formula) or isinstance(parts[word], Function)]
            outcomes += needs[name]
    return needs


def _type(root: Element, fact: Input) -> str:
    """The name of an input's type, which is defined first if it has choices."""
    type = fact.type
    if type.optional or not type.choices:
        return "Any" if type.optional else _TYPES[type.kind]
    definition = add(root, "itemDefinition", name=f"T{fact.name}", isCollection=str(type.kind == "set").lower())
    add(definition, "typeRef", _TYPES[type.kind])
    add(add(definition, "allowedValues"), "text", strings(type.choices)[1:-1])
    return f"T{fact.name}"


def _add_part(
    root: Element, name: str, parts: Mapping[str, Part], needs: list[str], ids: Mapping[str, str], type: str
) -> None:
    part = parts[name]
    tag = {Input: "inputData", Formula: "decision", Function: "businessKnowledgeModel"}[part.__class__]
    element = add(root, tag, id=ids[name], name=name)
    if part.description:
        add(element, "description", part.description)
    add(element, "variable", name=name, typeRef=type)
    if isinstance(part, Function):
        logic = add(element, "encapsulatedLogic")
        for parameter in part.parameters.split():
            add(logic, "formalParameter", name=parameter, typeRef="Any")
        add(add(logic, "literalExpression"), "text", part.body)
    for need in sorted(needs, key=lambda need: isinstance(parts[need], Function)):
        kind = {Input: "Input", Formula: "Decision", Function: "Knowledge"}[parts[need].__class__]
        holder = "knowledgeRequirement" if kind == "Knowledge" else "informationRequirement"
        add(add(element, holder, id=ids[name] + ids[need]), f"required{kind}", href=f"#{ids[need]}")
    if isinstance(part, Formula):
        add(add(element, "literalExpression"), "text", part.expression)


def _add_diagram(root: Element, needs: Mapping[str, list[str]], ids: Mapping[str, str]) -> None:
    """Each part stands one column to the right of all that it needs."""
    diagram = add(add(root, "dmndi:DMNDI"), "dmndi:DMNDiagram", id="_diagram")
    places: dict[str, tuple[int, int]] = {}
    filled: Counter[int] = Counter()
    for name in TopologicalSorter({name: needs[name] for name in ids}).static_order():
        x = max((places[need][0] + _ACROSS for need in needs[name]), default=0)
        places[name] = x, y = x, filled[x] * _DOWN
        filled[x] += 1
        shape = add(diagram, "dmndi:DMNShape", id=f"_shape{ids[name]}", dmnElementRef=ids[name])
        add(shape, "dc:Bounds", x=str(x), y=str(y), width=str(_WIDTH), height=str(_HEIGHT))
        for need in needs[name]:
            id = ids[name] + ids[need]
            edge = add(diagram, "dmndi:DMNEdge", id=f"_edge{id}", dmnElementRef=id)
            for left, top in ((places[need][0] + _WIDTH, places[need][1]), (x, y)):
                add(edge, "di:waypoint", x=str(left), y=str(top + _HEIGHT // 2))
