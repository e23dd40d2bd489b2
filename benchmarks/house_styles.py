"""How many sections an import finds when real law is printed in the styles of other publishers and towns.

Usage: python benchmarks/house_styles.py [SHARED] [--code WORD] [--only WORD ...] [--misses]

The titles and words of a Municode text are renumbered and printed afresh, so what is a section is known exactly.
"""

import argparse
import re
import textwrap
from collections import Counter
from itertools import groupby
from pathlib import Path

from ordc.text.importer import import_bytes

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
STYLES = {
    "§ 10.01 TITLE.": ("CHAPTER {c}0: {T}", "{c}0.{s:02}", "§ {n} {T}.\n"),
    "1.01 TITLE. Words": ("CHAPTER {c}\n{T}", "{c}.{s:02}", "{n} {T}. "),
    "1.1 Title": ("{c}. {T}", "{c}.{s}", "{n} {t}\n"),
    "1.1 Title. Words": ("SECTION {c}.0 {T}", "{c}.{s}", "{n} {t}. "),
    "1.1 / Title": ("ARTICLE {c}\n{T}", "{c}.{s}", "{n}\n{t}\n"),
    "1.1. Words": ("Article {c}: {t}", "{c}.{s}", "{n}. "),
    "1-101. Title. Words": ("TITLE {c}\n{T}", "{c}-1{s:02}", "{n}. {t}. "),
    "1-1 TITLE": ("CHAPTER {r} {T}", "{c}-{s}", "{n} {T}\n"),
    "1-1-1: TITLE:": ("CHAPTER {c}\n{T}", "9-{c}-{s}", "{n}: {T}:\n"),
    "1.04.010 Title.": ("Chapter 5.{c:02}\n{T}", "5.{c:02}.{s:02}0", "{n} {t}.\n"),
    "1.04.010 - Title.": ("Chapter 5.{c:02} - {T}", "5.{c:02}.{s:02}0", "{n} - {t}.\n"),
    "1.005 Title. Words": ("{T}", "{c}.{s:02}5", "{n} {t}. "),
    "1101.01 TITLE.": ("CHAPTER 11{c:02}\n{t}", "11{c:02}.{s:02}", "{n} {T}.\n"),
    "101 Title": ("ARTICLE {r} - {T}", "{c}{s:02}", "{n} {t}\n"),
    "101. Title. Words": ("ARTICLE {r}. {T}", "{c}{s:02}", "{n}. {t}. "),
    "1100. TITLE": ("SECTION {c}000. {T}", "{c}{s:02}0", "{n}. {T}\n"),
    "§101. Title. Words": ("Part {c}\n{t}", "{c}{s:02}", "§{n}. {t}. "),
    "Section 101 Title": ("ARTICLE {c}\n{T}", "{c}{s:02}", "Section {n} {t}\n"),
    "Section 1.1 - Title": ("Article {r} – {t}", "{c}.{s}", "Section {n} – {t}\n"),
    "Section 1.01 Title": ("CHAPTER {c} {T}", "{c}.{s:02}", "Section {n} {t}\n"),
    "Section 1.01 Title. Words": ("ARTICLE {c} {T}", "{c}.{s:02}", "Section {n} {t}. "),
    "Section 1: Title": ("ARTICLE {r}: {T}", "{s}", "Section {n}: {t}\n"),
    "Section 1 / Title": ("ARTICLE {r}\n{T}", "{s}", "SECTION {n}\n{T}\n"),
    "Section 1. Words": ("Article {c}. {t}", "{s}", "Section {n}. "),
    "Section A. Title": ("ARTICLE {r}. {T}", "{a}", "Section {n}. {t}\n"),
    "Section 100.010. Title.": ("Chapter {c}00. {t}", "{c}00.{s:02}0", "Section {n}. {t}.\n"),
    "Sec. 1.01.001 Title": ("ARTICLE 1.{c:02} {T}", "1.{c:02}.{s:03}", "Sec. {n}     {t}\n"),
    "SEC. 1-1-1 TITLE.": ("CHAPTER {c}\n{t}", "7-{c}-{s}", "SEC. {n} {T}.\n"),
    "Sec. 16-18A.001. - Title.": ("CHAPTER {c}A. - {T}", "16-{c:02}A.{s:03}", "Sec. {n}. - {t}.\n"),
    "Sec 1-1 Title": ("CHAPTER {c} {T}", "{c}-{s}", "Sec {n} {t}\n"),
    "Section IV-1. Title": ("ARTICLE {r} {T}", "{r}-{s}", "Section {n}. {t}\n"),
    "Section 4.A Title": ("ARTICLE {c} {T}", "{c}.{a}", "Section {n} {t}\n"),
    "§ 1:1 Title": ("CHAPTER {c} {T}", "{c}:{s}", "{n} {t}.\n"),
    "Title / 1. Words": ("PART {c} - {T}", "{k}", "{t}\n{n}. "),
    "Sec. 1 Title, counting on": ("CHAPTER {c} {T}", "{k}", "Sec. {n} {t}\n"),
    "ARTICLE 1.1 Title": ("CHAPTER {c} {T}", "{c}.{s}", "ARTICLE {n} {t}\n"),
    "Rule 1.1": ("CHAPTER {c} {T}", "{c}.{s}", "Rule {n}. {t}.\n"),
}
"""A chapter's heading, a section's number, and its heading."""
HEADING = re.compile(r"Sec\. (\d+)-[\d.]+ - (.{3,70}?)\.?\s*")


def chapters(text):
    """The first sections of the first chapters: their titles, and their paragraphs."""
    sections = []
    for line in map(str.strip, re.split("[\n\u2028]", text)):
        if found := HEADING.fullmatch(line):
            sections.append((found[1], found[2], words := []))
        elif re.match(r"\[?Secs?\. |ARTICLE|DIVISION|Chapter \d|PART |APPENDIX", line):
            words = []
        elif line and sections:
            words.append(line)
    sections = [each for each in sections if each[2] and len(each[2]) < 25 and "eserved" not in each[1]]
    grouped = ([each[1:] for each in group] for _, group in groupby(sections, lambda each: each[0]))
    return [chapter[:14] for chapter in grouped if len(chapter) > 3][: len(ROMAN)]


def printed(code, style):
    """The numbers, the entries of a table of contents, and the paragraphs."""
    numbers, entries, paragraphs = [], [], []
    for c, chapter in enumerate(code, 1):
        names = {"c": c, "r": ROMAN[c - 1]}
        paragraphs += (
            above := style[0].format(**names, t=f"Rules of {chapter[0][0]}", T=chapter[0][0].upper()).split("\n")
        )
        entries.append(" ".join(above))
        for s, (title, words) in enumerate(chapter, 1):
            numbers.append(number := style[1].format(**names, s=s, a=chr(64 + s), k=len(numbers) + 1))
            heading = style[2].format(n=number, t=title, T=title.upper())
            entries += [" ".join(heading.split()).rstrip(".:")] * (title.lower() in heading.lower())
            paragraphs += (heading + "\n".join(words)).split("\n")
    return numbers, entries, paragraphs


def layouts(entries, paragraphs):
    yield "\n".join(paragraphs)
    lines = [f"{entry} {'.' * 12} {page}" for page, entry in enumerate(entries, 3)]
    lines += [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 95)]
    pages = ("\n".join(lines[start : start + 48]) for start in range(0, len(lines), 48))
    yield "\f".join(f"Town Code\n{page}\n{number}\n" for number, page in enumerate(pages, 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--code", default="hampton", help="the text whose name holds this word")
    parser.add_argument("--only", nargs="+", default=[""], help="the styles whose names hold one of these words")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    if not (paths := sorted(arguments.shared.glob(f"corpus/whole/municode-*{arguments.code}*"))):
        parser.error(f"there is no such code in {arguments.shared}")
    code, total = chapters(paths[0].read_text(encoding="utf-8")), Counter()
    print(f"{'found, and others':30}{'as paragraphs':>16}{'as pages':>16}")
    for name in (name for name in STYLES if any(word in name for word in arguments.only)):
        numbers, *text = printed(code, STYLES[name])
        row, wanted = f"{name:30}", Counter(re.sub(r"\.(?=[A-Z]$)", "", number) for number in numbers)
        for layout in layouts(*text):
            provisions = import_bytes(layout.encode(), Path("code.txt")).document.provisions
            found = Counter(
                each.marker.text for each in provisions if not each.depth and each.address != each.instrument
            )
            total.update(found=(found & wanted).total(), wanted=len(numbers), others=(found - wanted).total())
            row += f"{(found & wanted).total() / len(numbers):11.1%}{(found - wanted).total():5}"
            row += f" {' '.join(list(wanted - found)[:6])} / {' '.join(list(found - wanted)[:4])}" * arguments.misses
        print(row)
    found, wanted = total["found"], total["wanted"]
    print(f"All: {found:,} of {wanted:,} ({found / wanted:.1%}); {total['others']} others")


if __name__ == "__main__":
    main()
