"""What the passes share while a source is lowered, with any others that go with it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from ordc.base.diagnostics import Diagnostic, Span
from ordc.base.words import acronyms_in, listed, nearest
from ordc.front.linking.layout import Layout
from ordc.front.linking.names import Names
from ordc.front.lowering.reporting import Abandoned, Reporter
from ordc.front.syntax.declared import declared_item, declared_name, declared_units
from ordc.front.syntax.further_units import further_units
from ordc.front.syntax.lexer import Vocabulary
from ordc.front.syntax.parser import Parsed, vocabulary_of
from ordc.front.syntax.tree import Formal, Name, Word
from ordc.graph.builder import Builder
from ordc.graph.nodes import Decision, Fact, ItemList, NodeId, Origin
from ordc.graph.units import UNITS, Unit
from ordc.graph.values import key_of
from ordc.text.document.model import Document

_KEYWORDS = ("when", "despite", "otherwise", "includes", "applies", "because", "needs")
_MAX_SUGGESTIONS = 100
"""Each one searches every name, so a source full of unknown names would take quadratic time."""


class Mention(NamedTuple):
    """A name whose value may be none or not applicable, where it is written."""

    node: NodeId
    origin: Origin
    if_any: bool


class Term(NamedTuple):
    """A node, and where it is used. A fact has one node, but many uses for a message to point at."""

    node: NodeId
    origin: Origin
    mentions: tuple[Mention, ...] = ()


class Doubt(NamedTuple):
    """A mention without `(if any)`, in a place where those words would make a difference."""

    mention: Mention
    used_in: NodeId
    use: Literal["sum", "extreme", "comparison", "denial"]


def understood_start(written: str, is_known: Callable[[str], bool]) -> str:
    """For words that have run on into a name or a unit: which of them are the name."""
    words = written.split()[:20]
    for count in range(len(words) - 1, 0, -1):
        if is_known(start := " ".join(words[:count])):
            return f'"{start}" is understood, but "{" ".join(words[count:])}" is not; reword that, or declare the whole'
    return ""


class Context(Reporter):
    def __init__(self, document: Document, parsed: Parsed, layout: Layout) -> None:
        super().__init__(document, parsed, layout)
        self._names = Names(layout, parsed.formals)
        self.graph = Builder()
        self.units: dict[str, Unit] = {**UNITS, **further_units(document.statements)}
        self.declared: dict[str, Formal] = {}
        self.bound: dict[str, NodeId] = {}
        """By key, like `declared`. A name that is declared and not bound has a fault of its own."""
        self.provisions_tested: dict[str, NodeId] = {}
        """The step that stands for `ADDRESS applies`, until the gates are built."""
        self.items: dict[str, NodeId] = {}
        """Each list, by the key of what its items are called."""
        self.grades: dict[frozenset[str], tuple[str, ...]] = {}
        """Choices that have an order, from lowest to highest."""
        self.open_ended: list[tuple[Formal, NodeId, Diagnostic]] = []
        """Comparisons such as `is less than 30 days after`, each with the warning that it gets if it stands alone."""
        self.mentions: list[Mention] = []
        self.doubts: list[Doubt] = []
        self.guards: set[NodeId] = set()
        """Tests that something is there, which the source did not write."""
        self.written_tests: set[tuple[NodeId, str]] = set()
        """What the source itself tests with `is given` or the like, each with the provision that does."""
        self.droppable: dict[NodeId, tuple[NodeId, ...]] = {}
        """For a test of something written with `(if any)`, what must be there for it to count in a requirement."""
        self.unreadable = {
            key_of(name)
            for line in parsed.failed
            for name in (declared_name(line)[0], declared_item(line), *declared_units(line))
        }
        self._formals: dict[str, list[Formal]] = defaultdict(list)
        for formal in parsed.formals:
            # A table with several outcomes is one table for each.
            names = formal.get("outcomes").items if formal.keyword == "table" else [formal.name]
            self._formals[formal.keyword] += (
                formal if name is formal.name else replace(formal, name=name) for name in names
            )
        self._vocabularies = parsed.vocabularies
        self._suggestions: dict[str, str | None] = {}

    def formals(self, *keywords: str) -> list[Formal]:
        """The lines of these kinds, in the order printed."""
        return sorted(
            (formal for keyword in keywords for formal in self._formals[keyword]), key=lambda at: at.span.line
        )

    def lines_about(self, formal: Formal) -> list[Formal]:
        """The lines of the same kind as this one that have the same name, in the order printed."""
        return self._by_name[formal.keyword, self.key(formal.name)]

    @cached_property
    def _by_name(self) -> Mapping[tuple[str, str], list[Formal]]:
        found = defaultdict(list)
        for formal in self.formals("require"):
            found[formal.keyword, self.key(formal.name)].append(formal)
        return found

    @cached_property
    def acronyms(self) -> frozenset[str]:
        return acronyms_in("\n".join(provision.text for provision in self.document.provisions))

    def line_at(self, span: Span) -> Formal:
        """The formal line that holds a place."""
        above = (formal for formals in self._formals.values() for formal in formals if formal.span.line <= span.line)
        return max(above, key=lambda formal: formal.span.line)

    def vocabulary_at(self, formal: Formal) -> Vocabulary:
        place = self.layout.sources.index(self.layout.at(formal.span))
        return self._vocabularies[place] if self._vocabularies else vocabulary_of(self.document.statements)

    @cached_property
    def lacks_a_source(self) -> bool:
        """Whether one that is used could not be read, so that its names are not known."""
        faults = (fault for source in self.layout.sources for fault in source.file.faults)
        return any(fault.code in ("unreadable-file", "loop") for fault in faults)

    def may_change(self, here: Span, there: Span) -> bool:
        """Whether a line may bear on the rules of a source: its own, or another chapter of its code."""
        one, other = self.layout.at(here), self.layout.at(there)
        return one is other or (one.is_own and other.is_own)

    def key(self, name: Name | None) -> str:
        """What a name is filed under in `declared` and `bound`."""
        return self._names.key(name) if name else ""

    def named(self, name: Name) -> NodeId:
        key = self.key(name)
        if key in self.bound:
            return self.bound[key]
        if key in self.declared or key_of(name.text) in self.unreadable or self.lacks_a_source:
            raise Abandoned
        if meanings := self._names.meanings(name):
            message = f'"{name.text}" is defined in {listed([source.name for source in meanings])}'
            help = "write " + listed([f'"{name.text} under {source.file.id}"' for source in meanings], "or")
            raise self.report("ambiguous", message, name.span, help)
        if name.source:
            help = 'check the name, or leave out "under"'
            raise self.report("unknown-name", f'{name.source} has no "{name.text}"', name.span, help)
        if key not in self._suggestions and len(self._suggestions) < _MAX_SUGGESTIONS:
            self._suggestions[key] = self._likely(name.text)
        likely = self._suggestions.get(key)
        help = f'did you mean "{likely}"?' if likely else "declare it with fact:, define: or outcome:"
        if not likely:
            help = understood_start(name.text, lambda words: key_of(words) in self.declared) or help
        raise self.report(
            "unknown-name", f'"{name.text}" is not a fact or an outcome', name.span, help, replacement=likely
        )

    def _likely(self, written: str) -> str | None:
        """A declared name; or the same words with a misspelt keyword mended, where one has run on into the name."""
        words = written.split()[:20]
        for count in range(1, len(words)):
            if key_of(" ".join(words[:count])) in self.declared and (keyword := nearest(words[count], _KEYWORDS, 0.8)):
                return " ".join([*words[:count], keyword, *words[count + 1 :]])
        return nearest(written, (formal.name.text for formal in self.declared.values() if formal.name))

    def fact(self, name: Name) -> Fact:
        node = self.graph.nodes[self.named(name)]
        if isinstance(node, ItemList):
            raise self.report("not-a-fact", f'"{name.text}" is a list', name.span, "name a fact here")
        if not isinstance(node, Fact):
            raise self.report("not-a-fact", f'"{name.text}" is worked out, not given', name.span, "name a fact here")
        return node

    def list_of(self, written: Name | Word) -> ItemList:
        """The list with this name; or, for a `Word`, the one whose items are called so."""
        key = key_of(written.text)
        index = self.bound.get(key) if isinstance(written, Name) else self.items.get(key)
        if index is not None and isinstance(node := self.graph.nodes[index], ItemList):
            return node
        if index is None and (key in self.unreadable or (key in self.declared and key not in self.bound)):
            raise Abandoned
        lists = [node for at in self.items.values() if isinstance(node := self.graph.nodes[at], ItemList)]
        spelled = {
            words: each.name if isinstance(written, Name) else each.singular
            for each in lists
            for words in (each.name, each.singular)
        }
        likely = spelled.get(nearest(written.text, spelled) or "")
        help = f'did you mean "{likely}"?' if likely else "declare it with a line such as list: signs, each a sign"
        what = "a list" if isinstance(written, Name) else "an item of any list"
        raise self.report("unknown-list", f'"{written.text}" is not {what}', written.span, help, replacement=likely)

    def nesting(self, level: str) -> list[ItemList]:
        """The list with this key and those that it lies within, innermost first."""
        found = []
        while level and isinstance(node := self.graph.nodes[self.bound[level]], ItemList):
            found.append(node)
            level = node.within
        return found

    def outcome(self, name: Name | None) -> Decision:
        assert name
        node = self.graph.nodes[self.named(name)]
        if not isinstance(node, Decision):
            help = "only something declared with outcome: or require: can stand here"
            raise self.report("not-an-outcome", f'"{name.text}" is not an outcome', name.span, help)
        return node
