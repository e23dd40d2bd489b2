"""How well citations are found and judged, against the publishers' own markup.

    python benchmarks/citations.py [FOLDER]

FOLDER holds NAME.txt and NAME.truth.json pairs; by default it is ../shared/corpus/labelled.
"""

from __future__ import annotations

import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from ordc.document.citations import Citation, citations
from ordc.document.model import Document
from ordc.importer import import_document

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "labelled"
RELATIVE = re.compile(r"(?:[Ss]ubsection|[Pp]aragraph) ((?:\(\w+\))*)\((\w+)\)(?= of this)")

Plant = tuple[int, str, str]
"""A line's number, words on it, and the broken citation to put in their place."""


def read(path: Path) -> tuple[Document, list[tuple[int, Citation]]]:
    imported = import_document(path)
    return imported.document, [(imported.origin(each.span.line), each) for each in citations(imported.document)]


def absent_markers(truth: dict, lines: list[str]) -> Iterator[Plant]:
    for marked in truth["citations"]:
        if marked["to"] in marked["text"]:
            yield marked["line"], marked["to"], f"{marked['to']}(98)"


def absent_sections(truth: dict, lines: list[str]) -> Iterator[Plant]:
    """The section's number is raised to the next that the chapter does not use."""
    for marked in truth["citations"]:
        section = marked["to"].split("(")[0]
        if section in marked["text"] and (number := re.fullmatch(r"(.*?)(\d+)[a-z]?", section)):
            raised = (f"{number[1]}{n:0{len(number[2])}}" for n in count(int(number[2]) + 1))
            yield marked["line"], section, next(each for each in raised if each not in truth["provisions"])


def absent_relatives(truth: dict, lines: list[str]) -> Iterator[Plant]:
    for number, line in enumerate(lines, 1):
        for match in RELATIVE.finditer(line):
            label = "98" if match[2][0].isdigit() else "YY" if match[2].isupper() else "yy"
            yield number, match[0], f"{match[0][: match.start(2) - match.start()]}{label})"


def planted(path: Path, truth: dict, plants: Callable[[dict, list[str]], Iterator[Plant]]) -> tuple[int, int]:
    """How many broken citations were caught, of how many. One is planted on each line that can take one."""
    lines = path.read_text(encoding="utf-8").split("\n")
    broken = {}
    for number, old, new in plants(truth, list(lines)):
        if number not in broken:
            lines[number - 1], done = re.subn(rf"{re.escape(old)}(?![\w]|\.\d)", new, lines[number - 1], count=1)
            broken |= {number: new.split()[-1]} if done else {}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        copy.write_text("\n".join(lines), encoding="utf-8")
        missing = [(line, each.text) for line, each in read(copy)[1] if each.status == "missing"]
    return sum(any(line == n and new in text for line, text in missing) for n, new in broken.items()), len(broken)


def measure(path: Path) -> dict[str, tuple[int, int]]:
    truth = json.loads(path.with_suffix(".truth.json").read_text(encoding="utf-8"))
    found = read(path)[1]
    reached = {(each.address, to) for _, each in found if each.status == "ok" for to in each.to}
    missing = [(line, each.text) for line, each in found if each.status == "missing"]
    marked, external = truth["citations"], truth["external_citations"]
    blamed = [each for each in external if any(n == each["line"] and each["text"] in text for n, text in missing)]
    return {
        "marked citations resolved": (sum((each["from"], each["to"]) in reached for each in marked), len(marked)),
        "planted marker caught": planted(path, truth, absent_markers),
        "planted section caught": planted(path, truth, absent_sections),
        "planted relative citation caught": planted(path, truth, absent_relatives),
        "citations reported missing": (len(missing), len(found)),
        "marked as outside, reported missing": (len(blamed), len(external)),
    }


def main() -> None:
    hits: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for path in sorted(Path(sys.argv[1] if sys.argv[1:] else CORPUS).glob("*.txt")):
        for name, (hit, total) in measure(path).items():
            hits[name] += hit
            totals[name] += total
    if not totals:
        sys.exit("there is no labelled text in that folder")
    for name, total in totals.items():
        print(f"{name:<37} {hits[name]:>4} of {total:<4} {hits[name] / max(total, 1):6.1%}")


if __name__ == "__main__":
    main()
