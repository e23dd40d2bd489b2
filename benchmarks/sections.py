"""How many of the sections of whole codes an import finds, as towns hold them and laid out in other ways.

Usage: python benchmarks/sections.py [SHARED] [--only WORD ...] [--relaid] [--misses]

SHARED holds `corpus/whole/`; by default it is the folder `shared` beside the checkout. What counts as a heading is
told by one pattern for each publisher, on text that is taken from the file without the importer.
"""

import argparse
import re
import textwrap
import zipfile
from collections import Counter
from pathlib import Path

import pypdfium2

from ordc.text.importer import import_bytes

HEADINGS = {
    "municode": r"^\[?(?:Secs?\.|Sections?)\s(\d[\w.-]*?)(?:\.?(?:—|, )[\w.-]+)?\.\s-\s",
    "converted": r"^\[?(?:Secs?\.|Sections?)\s(\d[\w.-]*?)(?:\.?(?:—|, )[\w.-]+)?\.\s-\s",
    "barber": r"^ *SECTION (\d+)[.:] ",
    "denmark": r"^ *(\d(?:\.\d+)+)\. +[A-Z“]",
    "somerville": r"^#+ (\d+(?:\.\d+)+) ",
}


def text_of(path):
    if path.suffix == ".pdf":
        return "\f".join(page.get_textpage().get_text_range() + "\n" for page in pypdfium2.PdfDocument(path))
    if zipfile.is_zipfile(path):
        xml = zipfile.ZipFile(path).read("word/document.xml").decode()
        return re.sub("<[^>]*>", "", xml.replace("</w:p>", "\n"))
    return path.read_text(encoding="utf-8")


def relaid(path, text):
    """The same law as someone else might hold it."""
    if path.suffix == ".pdf":
        yield "as text", text
        yield "as text with no page breaks", text.replace("\f", "")
    elif path.suffix == ".md":
        yield "as text", re.sub(r"(?m)^#+ ", "", text)
    elif path.suffix == ".txt":
        yield "bare numbers", re.sub(r"(?m)^(?:Secs?\.|Sections?) (?=\d\S*\. - )", "", text)
        undashed = re.sub(r"(?m)^((?:Secs?\.|Sections?) \S+\.) - ", r"\1 ", text)
        yield "wrapped, no dashes", "\n".join(textwrap.fill(line, 90) for line in undashed.split("\n"))


def row(name, data, path, wanted, show_misses):
    provisions = import_bytes(data, path).document.provisions
    sections = [each for each in provisions if not each.depth and each.address != each.instrument]
    found = Counter(each.marker.text for each in sections)
    repeated = len(sections) - len({each.address for each in sections})
    share = (found & wanted).total() / wanted.total()
    print(f"{name:34}{wanted.total():9}{share:8.1%}{(found - wanted).total():8}{repeated:10}")
    if show_misses and wanted - found:
        print("    missed:", *list(wanted - found)[:30])
    return Counter(found=(found & wanted).total(), wanted=wanted.total())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--only", nargs="+", default=[""], help="the files whose names hold one of these words")
    parser.add_argument("--relaid", action="store_true", help="also import each in other layouts")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.shared / "corpus" / "whole"
    if not folder.is_dir():
        parser.error(f"there is no corpus in {arguments.shared}")
    print(f"{'':34}{'headings':>9}{'found':>8}{'others':>8}{'repeated':>10}")
    totals = {"as held": Counter(), "relaid": Counter()}
    for path in sorted(folder.iterdir()):
        pattern = next((pattern for word, pattern in HEADINGS.items() if word in path.name), None)
        if pattern and any(word in path.name for word in arguments.only):
            text = text_of(path)
            wanted = Counter(re.findall(pattern, text.replace("\f", "\n"), re.M))
            totals["as held"] += row(path.stem, path.read_bytes(), path, wanted, arguments.misses)
            for layout, other in relaid(path, text) if arguments.relaid else ():
                totals["relaid"] += row(f"  {layout}", other.encode(), Path("code.txt"), wanted, arguments.misses)
    for name, total in totals.items():
        if total:
            print(f"All, {name}: {total['found']:,} of {total['wanted']:,} ({total['found'] / total['wanted']:.1%})")


if __name__ == "__main__":
    main()
