"""One ordinance, made ready to publish."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.graph.program import Program
from ordc.outputs.site.enacted import Enacted, is_restated, read_enacted
from ordc.outputs.site.explanations import Explanations
from ordc.outputs.site.glossary import Glossary
from ordc.outputs.site.places import Places
from ordc.outputs.site.topics import Topic, heading_of, topics
from ordc.outputs.trees.forest import forest
from ordc.outputs.trees.model import Tree
from ordc.outputs.trees.thresholds import Threshold, thresholds
from ordc.pipeline import Compilation, compile_file
from ordc.text.document.citations import Citation, citations
from ordc.text.document.model import Document, Provision


@dataclass(frozen=True)
class Volume:
    compilation: Compilation
    name: str
    """What tells it from the others on the site: its village, or else its title."""
    enacted: Sequence[Enacted] = ()
    others: Sequence[Volume] = field(default=(), repr=False, compare=False)
    """Every ordinance of the site."""

    @cached_property
    def official(self) -> Mapping[str, str]:
        """The enacted words by address, if they were given."""
        return {address: words for each in self.enacted for address, words in each.words.items()}

    @cached_property
    def is_restated(self) -> bool:
        return is_restated(self.compilation, self.enacted)

    def elsewhere(self, address: str) -> str:
        """The link to a provision of a source that this one uses, if that is on the site too."""
        id, _, own = address.partition(":")
        other = next((each for each in self.others if each.id == id and own in each.document.by_address), None)
        return f"../{id}/{other.places.address(own)}" if other else ""

    @property
    def document(self) -> Document:
        return self.compilation.document

    @property
    def program(self) -> Program:
        return self.compilation.program

    @property
    def id(self) -> str:
        return self.program.id

    @cached_property
    def sections(self) -> list[Provision]:
        return [provision for provision in self.document.provisions if not provision.depth]

    @cached_property
    def trees(self) -> Mapping[str, Tree]:
        headings = {address: words for address, each in self.document.by_address.items() if (words := heading_of(each))}
        return forest(self.program, headings=headings)

    @cached_property
    def charts(self) -> dict[str, Markup]:
        """Each tree's HTML, once it is drawn."""
        return {}

    @cached_property
    def thresholds(self) -> Sequence[Threshold]:
        return thresholds(self.program)

    @cached_property
    def places(self) -> Places:
        return Places(self.document, self.trees)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.document)

    @cached_property
    def explanations(self) -> Explanations:
        return Explanations(self.document, self.program)

    @cached_property
    def topics(self) -> list[Topic]:
        return topics(self.document, self.program)

    @cached_property
    def citations(self) -> tuple[Citation, ...]:
        return citations(self.document, self.compilation.used)

    @cached_property
    def cited_by(self) -> Mapping[str, list[str]]:
        """A faulty citation with an erratum counts for the provision that it means."""
        found: dict[str, list[str]] = defaultdict(list)
        for citation in self.citations:
            for target in citation.meant or citation.to:
                if citation.address not in ("", target, *found[target][-1:]):
                    found[target].append(citation.address)
        return dict(found)


def read_volumes(sources: Sequence[str], official: Sequence[str] = ()) -> list[Volume]:
    compilations = [compile_file(source) for source in sources]
    programs = [compilation.program for compilation in compilations]
    _refuse_repeats(compilations)
    enacted = read_enacted(compilations, official)
    villages = [program.jurisdiction.split(",")[0].strip() for program in programs]
    by_village = len(programs) > 1 and all(villages) and len(set(villages)) == len(villages)
    volumes: list[Volume] = []
    for each, village, texts in zip(compilations, villages, enacted, strict=True):
        volumes.append(Volume(each, village if by_village else each.program.title, texts, volumes))
    return volumes


def _refuse_repeats(compilations: Sequence[Compilation]) -> None:
    seen: dict[str, str] = {}
    for each in compilations:
        if (id := each.program.id.lower()) in seen:
            message = f'{seen[id]} and {each.document.path} both have the id "{each.program.id}"'
            raise OrdcError([Diagnostic("repeated-id", message, help='name each once, and give each its own "id:"')])
        seen[id] = each.document.path
