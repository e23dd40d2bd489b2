"""The sources that are read together with the one being edited: the chapters of its code, and those that they use."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from ordc.base.collector import collector_paused
from ordc.base.diagnostics import OrdcError, SourceError, Span
from ordc.base.files import read_text
from ordc.editor.source import Reading, Source
from ordc.front.linking.gathering import MAX_SOURCES, File, gather_used, in_code_order
from ordc.front.linking.layout import Layout
from ordc.front.syntax.lexer import Vocabulary
from ordc.front.syntax.parser import vocabulary_of
from ordc.pipeline import Compilation, compile_layout

Unsaved = Mapping[Path, Source]
"""Texts that stand in for files, by their resolved paths."""
_NONE: Unsaved = {}


class Code:
    """One version of each of its sources."""

    def __init__(self, chapters: Sequence[Source], beside: Sequence[Source] = (), unsaved: Unsaved = _NONE) -> None:
        """`beside` are sources that are no part of it, but may use it."""
        self._beside, self._unsaved = beside, unsaved
        given = {File(each.document, list(each.layout_faults)): each for each in chapters}
        own = sorted(given, key=in_code_order)
        used = gather_used(own, {place: each.text for place, each in unsaved.items()})
        self.layout = Layout(own, used, Path(chapters[0].path).parent if len(own) > 1 else None)
        readings = [given[file].reading for file in own] + [Reading(file.document, file.faults) for file in used]
        texts = [given[file].text for file in own] + ["\n".join(file.document.lines) for file in used]
        sources = [Source(text, read.document.path, self, read) for text, read in zip(texts, readings, strict=True)]
        self.chapters = sources[: len(own)]
        self.sources = {source.place: source for source in sources}
        self._placed = dict(zip(self.layout.sources, sources, strict=True))
        self._laid = {source.place: laid for laid, source in self._placed.items()}
        self._vocabularies: dict[tuple[Source, ...], Vocabulary] = {}

    def seen_from(self, source: Source) -> tuple[Source, ...]:
        """The sources whose names and provisions one can use, itself among them."""
        return tuple(self._placed[each] for each in self.layout.seen_from(self._laid[source.place]))

    def used_by(self, source: Source) -> list[tuple[Source, Span]]:
        """Each with its place in the `uses:` line."""
        uses = self._laid[source.place].file.uses
        return [(each, uses[laid.file]) for laid, each in self._placed.items() if laid.file in uses]

    def vocabulary(self, source: Source) -> Vocabulary:
        seen = tuple(source if each.place == source.place else each for each in self.seen_from(source))
        if seen not in self._vocabularies:
            statements = (statement for each in seen for statement in each.document.statements)
            self._vocabularies[seen] = vocabulary_of(statements, (each.id for each in seen))
        return self._vocabularies[seen]

    @cached_property
    def users(self) -> list[Source]:
        """The sources beside it that use one of its own."""
        named = (each for each in self._beside if "uses" in each.document.header and each.place not in self.sources)
        codes = (Code([each], unsaved=self._unsaved) for each in named)
        return [code.chapters[0] for code in codes if not self.sources.keys().isdisjoint(code.sources)]

    @cached_property
    def compilation(self) -> Compilation:
        with collector_paused():
            return compile_layout(self.layout)

    def with_texts(self, changed: Mapping[Path, str]) -> Code:
        """With other texts for the sources at these places."""
        known = {each.place: each for each in (*self._beside, *self.sources.values())}
        new = {place: Source(text, known[place].path) for place, text in changed.items()}
        chapters, beside = ([new.get(each.place, each) for each in part] for part in (self.chapters, self._beside))
        return Code(chapters, beside, {**self._unsaved, **new})


def in_its_code(source: Source, unsaved: Unsaved = _NONE, *, whole_folder: bool = False) -> Source:
    """The same source, among the files of its folder. Unless that is known to be one code, its chapters are guessed."""
    beside = [each for each in _in_folder(Path(source.path).parent, unsaved) if each.place != source.place]
    chapters = [source, *beside] if whole_folder else _chapters(source, beside)
    return Code(chapters, beside, {**unsaved, source.place: source}).sources[source.place]


def source_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.ord")) if not path.name.startswith((".", "~$"))]


def _in_folder(folder: Path, unsaved: Unsaved) -> Iterator[Source]:
    """A file that cannot be read cites nothing, and is passed over."""
    for path in source_files(folder)[:MAX_SOURCES]:
        with suppress(OrdcError, OSError):
            stat = path.stat()
            yield unsaved.get(path.resolve()) or _saved(path, path.resolve(), stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=MAX_SOURCES)
def _saved(path: Path, *version: object) -> Source:
    return Source(read_text(path, SourceError), str(path))


def _chapters(source: Source, beside: Sequence[Source]) -> list[Source]:
    """Another town's ordinance is no chapter, nor is another draft: one with an id or a section that is taken."""

    def claims(each: Source) -> set[str]:
        return {f"id {each.id.casefold()}", *(at.address for at in each.document.provisions if not at.depth)}

    def town(each: Source) -> set[str]:
        return {each.document.setting("jurisdiction").casefold()} - {""}

    chapters, taken, towns = [source], claims(source), town(source)
    # Of "signs.ord" and "signs-old.ord", the first is the chapter. One that says what it uses has least need to be.
    for each in sorted(beside, key=lambda each: ("uses" in each.document.header, len(Path(each.path).name))):
        if each.id and taken.isdisjoint(claims(each)) and len(towns | town(each)) < 2:
            chapters.append(each)
            taken |= claims(each)
            towns |= town(each)
    return chapters
