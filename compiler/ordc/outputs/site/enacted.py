"""The enacted texts that `--official` names, and whether a source's own words are the law's."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.pipeline import Compilation
from ordc.text.document.fingerprints import fingerprint, recorded
from ordc.text.document.model import Document

_RESTATES = re.compile(r"restate|paraphras|summar(?:y|i[sz])|\bour (?:own )?(?:plain )?words\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Enacted:
    own: Document
    """The source, or the chapter of a code, that it stands beside."""
    text: Document
    prefix: str = ""
    """What the code puts before that chapter's addresses."""

    @property
    def words(self) -> dict[str, str]:
        from ordc.text.review.official import provision_words

        shared = (each for address, each in self.text.by_address.items() if address in self.own.by_address)
        return {self.prefix + each.address: words for each in shared if (words := provision_words(each))}


def read_enacted(compilations: Sequence[Compilation], official: Sequence[str]) -> list[list[Enacted]]:
    """Those of each compilation. An id is that of an ordinance, or of one chapter of a code."""
    owners: dict[str, tuple[int, Document, str]] = {}
    for place, each in enumerate(compilations):
        chapters = each.layout.own if each.layout.folder else ()
        owners |= {source.file.id: (place, source.file.document, source.prefix) for source in chapters}
    owners |= {each.program.id: (place, each.document, "") for place, each in enumerate(compilations)}
    found: list[list[Enacted]] = [[] for _ in compilations]
    lone = "" if compilations[1:] else compilations[0].program.id
    for id, path in _files(official, list(owners), lone).items():
        from ordc.text.review.official import read_official

        place, own, prefix = owners[id]
        found[place].append(Enacted(own, read_official(own, path), prefix))
        if not found[place][-1].words:
            message = f"{path} has no provision with an address that {id} has"
            raise OrdcError([Diagnostic("bad-official", message, help="give the enacted text of the same ordinance")])
    return found


def _files(official: Sequence[str], ids: Sequence[str], lone: str) -> Mapping[str, str]:
    files: dict[str, str] = {}
    for written in official:
        id, _, path = written.partition("=")
        if id not in ids and lone and (not path or os.path.exists(written)):
            id, path = lone, written
        if id not in ids or not path or id in files:
            message = f'"--official {written}" does not name one ordinance of this site, once'
            help = "write " + " ".join(f"--official {each}=FILE" for each in ids)
            raise OrdcError([Diagnostic("bad-official", message, help=help)])
        files[id] = path
    return files


def is_restated(compilation: Compilation, enacted: Sequence[Enacted]) -> bool:
    """Its `notice:` says so; or most of its provisions differ from the enacted words, or from their fingerprints."""
    if any(_RESTATES.search(file.document.setting("notice")) for file in compilation.files):
        return True
    pairs = list(_fingerprints(compilation.document, enacted))
    return 2 * sum(own != official for own, official in pairs) > len(pairs)


def _fingerprints(document: Document, enacted: Sequence[Enacted]) -> Iterator[tuple[str, str]]:
    for line in document.statements:
        if line.keyword == "official" and line.address in document.by_address and recorded(line):
            yield fingerprint(document.by_address[line.address]), recorded(line)
    for each in enacted:
        for address in each.own.by_address.keys() & each.text.by_address.keys():
            yield fingerprint(each.own.by_address[address]), fingerprint(each.text.by_address[address])
