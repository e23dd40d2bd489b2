"""How well real ordinances import, and how well their citations are read.

Usage: python benchmarks/corpus.py [SHARED] [--misses]

SHARED holds `corpus/` and `official/`; by default it is the folder `shared` beside the checkout.
"""

import argparse
import json
import re
import tempfile
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from ordc.base.diagnostics import OrdcError
from ordc.base.files import read_text
from ordc.importer import import_document
from ordc.text.document.checks import check_document
from ordc.text.document.citations import citations
from ordc.text.document.numbering import counts, marker_at

HEADING = re.compile(r"§ \d|\d+\.\d+\.\d+ |(?:Subc|C)hapter ")
MARKERS = re.compile(r"^((?:\(\w+(?:-\w+)?\))+|\w\.) ")
RELATIVE = re.compile(r"(?:[Ss]ubsection|[Pp]aragraph) (?:\(\w+\))*(\(\w+\))(?= of this)")
LAYOUTS = {
    "wrapped at 72 columns": lambda line: textwrap.fill(line, 72, break_long_words=False) + "\n",
    "markers alone on a line": lambda line: MARKERS.sub("\\1\n", line) + "\n",
    "double spaced at 64 columns": lambda line: "\n\n".join([*textwrap.wrap(line, 64, break_long_words=False), ""]),
    "en dashes in numbers": lambda line: re.sub(r"(?<=\d)-(?=\d)", "–", line) + "\n",
    "a section on one line": lambda line: ("\n" if HEADING.match(line) else " ") + line,
}


def import_text(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "code.txt")
        path.write_text(text, encoding="utf-8")
        return import_document(path)


def addresses(labelled):
    return [address.rstrip(".") for address in ([labelled] if isinstance(labelled, str) else labelled)]


def outline_counts(imported, truth):
    found = Counter(provision.address for provision in imported.document.provisions)
    wanted = Counter(addresses(truth["provisions"]))
    return Counter(matched=(found & wanted).total(), found=found.total(), wanted=wanted.total())


def citation_counts(imported, truth, misses):
    """A marked citation is resolved when citations on its line reach each of its targets."""
    found = citations(imported.document)
    reached, faulted = defaultdict(set), defaultdict(list)
    for citation in found:
        line = imported.origin(citation.span.line)
        reached[line].update(citation.to if citation.status != "external" else ())
        if citation.status == "missing":
            faulted[line].append(citation.text)
            misses.append(f"line {line}: reported missing: {citation.text}")
    tally = Counter(citations=len(found), missing=sum(map(len, faulted.values())))
    for marked in truth["citations"]:
        is_faulted = "fault" not in marked and any(marked["text"] in text for text in faulted[marked["line"]])
        is_resolved = set(addresses(marked["to"])) <= reached[marked["line"]] and not is_faulted
        tally.update(marked=1, resolved=is_resolved)
        if not is_resolved:
            misses.append(f"line {marked['line']}: not resolved: {marked['text']}")
    for external in truth["external_citations"]:
        tally.update(external_broken=any(external["text"] in text for text in faulted[external.get("line")]))
    return tally


def broken_forms(address, document):
    """The address with one marker past the end of its list, and with a section number that the chapter skips."""
    target = document.by_address[address]
    parent = document.by_address[target.parent or address]
    items = [each for each in document.provisions[parent.index : parent.end] if each.parent == parent.address]
    markers = [item.marker.text for item in items] or ["(a)"]
    style = counts(markers[0])[0].style if markers[0] != "(i)" else "(i)"
    unused = (parent.address + marker_at(style, ordinal) for ordinal in range(len(items) + 1, 80))
    yield "subsection", next(each for each in unused if each not in document.by_address)
    sections = [each.address for each in document.provisions if not each.parent]
    own = max((number for number in sections if address.startswith(number)), key=len)
    stem, digits = re.fullmatch(r"(.*?)(\d+)[a-z]?", own).groups()
    numbers = [int(match[1]) for number in sections if (match := re.fullmatch(rf"{re.escape(stem)}(\d+)", number))]
    if skipped := set(range(min(numbers), max(numbers))) - set(numbers):
        nearest = min(skipped, key=lambda number: (abs(number - int(digits)), number))
        yield "section", f"{stem}{nearest:0{len(digits)}}{address[len(own) :]}"


def broken_relatives(line):
    """Each "subsection (b) of this ...", pointed at a marker that no list reaches."""
    for match in RELATIVE.finditer(line):
        marker = "(98)" if match[1][1].isdigit() else "(YY)" if match[1].isupper() else "(yy)"
        yield "relative", marker, line[: match.start(1)] + marker + line[match.end(1) :]


def planted_counts(text, document, truth, misses):
    """Break the citations, one to a line at a time, and import and check again."""
    lines = text.split("\n")
    plants = {number: list(broken_relatives(line)) for number, line in enumerate(lines, 1)}
    for marked in truth["citations"]:
        address, line = addresses(marked["to"])[0], marked["line"]
        printed = re.search(rf"{re.escape(address)}(?![\w(]|\.\d)", lines[line - 1])
        if printed and address in marked["text"] and address in document.by_address:
            for kind, broken in broken_forms(address, document):
                plants[line].append(
                    (kind, broken, printed.string[: printed.start()] + broken + printed.string[printed.end() :])
                )
    tally = Counter()
    while batch := {line: waiting.pop() for line, waiting in plants.items() if waiting}:
        imported = import_text("\n".join(batch[at][2] if at in batch else line for at, line in enumerate(lines, 1)))
        reported = defaultdict(str)
        for found in check_document(imported.document):
            if found.code in ("missing-target", "near-miss"):
                reported[imported.origin(found.span.line)] += found.message
        for line, (kind, broken, _) in batch.items():
            tally.update(planted=1, caught=broken in reported[line])
            if broken not in reported[line]:
                misses.append(f"line {line}: planted {kind} not caught: {broken}")
    return tally


def f1(tally):
    return f"{2 * tally['matched'] / (tally['found'] + tally['wanted']):.4f}"


def share(tally, part, whole):
    return f"{tally[part]}/{tally[whole]} ({tally[part] / max(tally[whole], 1):.1%})"


def print_row(name, tally):
    figures = [
        share(tally, "resolved", "marked"),
        share(tally, "caught", "planted"),
        share(tally, "missing", "citations"),
    ]
    print(f"{name:32}{f1(tally):12}" + "".join(f"{figure:20}" for figure in figures))


def labelled(folder, show_misses):
    print(f"{'':32}{'outline F1':12}{'marked resolved':20}{'planted caught':20}reported missing")
    total, relaid = Counter(), defaultdict(Counter)
    for path in sorted(folder.glob("*.txt")):
        truth, text, misses = json.loads(read_text(path.with_suffix(".truth.json"))), read_text(path), []
        imported = import_document(path)
        tally = outline_counts(imported, truth) + citation_counts(imported, truth, misses)
        tally += planted_counts(text, imported.document, truth, misses)
        print_row(path.stem, tally)
        for miss in misses if show_misses else ():
            print("   ", miss)
        total += tally
        for layout, lay_out in LAYOUTS.items():
            relaid[layout] += outline_counts(import_text("".join(map(lay_out, text.split("\n")))), truth)
    print_row("all", total)
    print(f"External citations reported as broken: {total['external_broken']}\n")
    for layout, tally in relaid.items():
        print(f"Outline F1, {layout}: {f1(tally)}")


def headings_lost(folder, show_misses):
    for path in sorted(folder.glob("*.truth.json")):
        truth, misses = json.loads(read_text(path)), []
        text = folder / path.name.replace(".truth.json", ".txt")
        imported = import_document(text, first_section=truth["provisions"][0])
        tally = outline_counts(imported, truth) + citation_counts(imported, truth, misses)
        print(f"{text.name}, headings lost: outline F1 {f1(tally)}, citations {share(tally, 'resolved', 'marked')}")
        for miss in misses if show_misses else ():
            print("   ", miss)


def as_found(folder):
    for path in sorted(folder.iterdir()):
        try:
            document = import_document(path).document
        except OrdcError as error:
            print(f"{path.name}: refused, {error.diagnostics[0].code}")
            continue
        sections = [provision.address for provision in document.provisions if not provision.depth]
        statuses = Counter(citation.status for citation in citations(document))
        print(
            f"{path.name}: {len(sections)} sections, {sections[0]} to {sections[-1]}; {len(document.provisions)} "
            f"provisions; {statuses['missing']} of {statuses.total()} citations reported missing"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--misses", action="store_true", help="list each citation behind the figures")
    arguments = parser.parse_args()
    if not (arguments.shared / "corpus").is_dir():
        parser.error(f"there is no corpus in {arguments.shared}")
    labelled(arguments.shared / "corpus" / "labelled", arguments.misses)
    print()
    headings_lost(arguments.shared / "official", arguments.misses)
    print()
    as_found(arguments.shared / "corpus" / "as-found")


if __name__ == "__main__":
    main()
