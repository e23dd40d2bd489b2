"""The types of a list's items in a Python checker: what `evaluate` takes for each, and what it gives."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.backends.checkers.python.layout import Scope
from ordc.backends.checkers.python.text import comment, indented, statement, string
from ordc.backends.checkers.templating import one_line
from ordc.base.diagnostics import cite
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.values import key_of

_TAKEN = (
    "", "Any", "ByItemError", "Callable", "CheckerError", "ConflictError", "EvaluationError", "FactError", "False",
    "Iterable", "Literal", "Mapping", "None", "Outcomes", "Sequence", "True", "TypedDict", "UnknownError",
    "Exception", "ArithmeticError", "AttributeError", "OverflowError", "TypeError", "ValueError", "ZeroDivisionError",
)  # fmt: skip


class ItemTypes:
    def __init__(self, scope: Scope) -> None:
        self.program, self.names = scope.program, scope.names
        self.classes: dict[str, str] = {}
        """By the key of each list: `Sign`, whose results are a `SignOutcomes`."""
        taken = set(_TAKEN)
        for number, key in enumerate(self.program.lists, 1):
            name = key_of(self.program.item_list(key).singular).title().replace("_", "")
            if not (name.isascii() and name.isidentifier()) or not taken.isdisjoint([name, f"{name}Outcomes"]):
                name = f"Item_{number}"
            self.classes[key] = name
            taken |= {name, f"{name}Outcomes"}

    def parameter(self, items: ItemList) -> list[str]:
        return [
            *comment(f"{cite(items.origin.address)}: {items.question or items.name + '.'}"),
            *statement(f"{self.names.facts[items.key]}: ", self._given(items, "{}"), " = _ABSENT,"),
        ]

    def _given(self, items: ItemList, form: str) -> str:
        item = form.format(self.classes[items.key])
        return f'Sequence[{item}] | Mapping[{self.names.builtin("str")}, {item}] | Literal["none", "one"]'

    def declarations(self) -> Iterator[str]:
        """For type checkers. At run time, an item is a plain `dict`."""
        for key, name in self.classes.items():
            inside = [node for node in self.program.asked if node.key in self.program.contents[key].asked]
            fields = {"name": self.names.builtin("str")} | {
                node.key: self.names.annotation(node.type, given=True)
                if isinstance(node, Fact)
                else self._given(node, '"{}"')
                for node in inside
            }
            entries = ", ".join(f"{string(field)}: {annotation}" for field, annotation in fields.items())
            yield from statement(f"{name} = TypedDict", f'("{name}", {{{entries}}}, total=False)')
            yield from ["", f"class {name}Outcomes:", *indented(list(self.attributes(key)) or ["pass"]), ""]

    def attributes(self, level: str) -> Iterator[str]:
        """The outcomes of the site or of an item, and the lists within it."""
        program = self.program
        for decision in map(program.decision, program.contents[level].outcomes if level else program.outcomes):
            unit = f", in {decision.type.unit.plural}" if decision.type.unit.plural else ""
            yield from statement(f"{self.names.outcomes[decision.key]}: ", self.names.annotation(decision.type))
            yield f'""{string(one_line(f"{decision.label}{unit} ({cite(decision.origin.address)})."))}""'
        for key in program.lists:
            name, mapping = self.names.facts[key], f"Mapping[{self.names.builtin('str')}, {self.classes[key]}Outcomes]"
            if not level:
                yield from ["", "@_property", f"def {name}(self) -> {mapping}:"]
                yield from indented(['"""The outcomes of each named item."""', f"return _items(self, {string(key)})"])
            elif key in program.contents[level].asked:
                yield f"{name}: {mapping}"
