"""How far the findings on whole codes can be trusted, and what they cost.

Usage: python benchmarks/findings.py [SHARED] [--only WORD ...] [--sample N] [--seed N] [--against CHECKOUT]
       python benchmarks/findings.py --growth

SHARED holds `corpus/whole/`; by default it is the folder `shared` beside the checkout. The script says how many of
the labelled true faults are still found under their codes, and how many of the false alarms. `--sample` prints errors
and warnings drawn at random, to be read against the text. `--against` times `ordc check` beside another checkout's.
`--growth` times it on invented codes of 0.5 and 5 MB, which are thick with terms, citations and faults.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ROUNDS = 2
NEARBY = 2
"""A label's line is that of its paragraph, which may have been wrapped."""


def check(checkout, path):
    """The findings, and the CPU seconds that a fresh process took over them."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "ordc", "check", str(path), "--json"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONPATH": str(checkout / "compiler")})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if not done.stdout:
        raise SystemExit(done.stderr.decode())
    return json.loads(done.stdout)["diagnostics"], after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def is_found(label, findings):
    quote = label["quote"].lower()
    return any(
        each["code"] == label["code"]
        and abs((each["line"] or 0) - label["line"]) <= NEARBY
        and (each["line"] == label["line"] or quote in each["message"].lower())
        for each in findings
    )


def print_sample(found, size, seed):
    for severity in ("error", "warning"):
        pool = [(path, each) for path, findings in found.items() for each in findings if each["severity"] == severity]
        print(f"\n{min(size, len(pool))} of {len(pool)} {severity}s")
        for path, each in random.Random(seed).sample(pool, min(size, len(pool))):
            place = next(f"{unit} {each[unit]}" for unit in ("line", "page", "paragraph") if each.get(unit))
            print(f"{path.name}, {place}, § {each['address']}: {each['code']}: {each['message']}")
            if each["line"]:
                line = path.read_text(encoding="utf-8").split("\n")[each["line"] - 1]
                print("   ", line[max(0, each["column"] - 80) : each["column"] + 120].strip())


def invented(chapters):
    for chapter in range(1, chapters + 1):
        name = "".join("bcdfghjklm"[int(digit)] + "a" for digit in str(chapter))
        yield f"Chapter {chapter} - STALLS\nSec. {chapter}-1. - Definitions."
        yield from (f"{kind} {name} means a thing that is sold." for kind in ("Fresh", "Dried", "Smoked"))
        for section in range(2, 21):
            yield f"Sec. {chapter}-{section}. - Sales of lot {section}."
            yield f"(a) Fresh {name} is sold within ten ({10 + (section == 7)}) days, as O.C.G.A. § 26-2-1 allows."
            yield f"(b) The city may waive subsection (a) of this section, as section {chapter}-{section + 1}(a) says:"
            yield f"(1) Dried {name}; or\n({2 + (section == 9)}) Good cause.\n(Ord. No. {section}, § 1, 3-4-2001)"


def print_growth():
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for chapters in (85, 850):
            path = Path(folder, "code.txt")
            path.write_text("\n".join(invented(chapters)), encoding="utf-8")
            findings, taken = check(CHECKOUT, path)
            seconds.append(taken)
            print(f"{path.stat().st_size / 1e6:.1f} MB: {len(findings):,} findings in {taken:.1f} s")
    print(f"Ten times the input took {seconds[1] / seconds[0]:.1f} times as long")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", nargs="?", type=Path, default=CHECKOUT.parent / "shared")
    parser.add_argument("--only", nargs="+", default=[""], help="the files whose names hold one of these words")
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--growth", action="store_true")
    arguments = parser.parse_args()
    if arguments.growth:
        return print_growth()
    folder = arguments.shared / "corpus" / "whole"
    if not folder.is_dir():
        parser.error(f"there is no corpus in {arguments.shared}")
    labels = {each["file"]: each["labels"] for each in json.loads((folder / "findings.json").read_bytes())}
    found, tally = {}, Counter()
    for path in sorted(folder.iterdir()):
        if path.suffix == ".json" or not any(word in path.name for word in arguments.only):
            continue
        found[path], seconds = check(CHECKOUT, path)
        severities = Counter(each["severity"] for each in found[path])
        row = f"{path.name:32}{severities['error']:4} errors{severities['warning']:5} warnings"
        row += f"{seconds / path.stat().st_size * 1e6:7.1f} s/MB"
        if arguments.against:
            rounds = [[check(each, path)[1] for each in (arguments.against, CHECKOUT)] for _ in range(ROUNDS)]
            theirs, seconds = map(min, zip(*rounds, strict=True))
            tally.update(ours=seconds, theirs=theirs)
            row += f"{seconds / theirs:6.2f} of the other's"
        print(row)
        for label in labels.get(path.name, ()):
            still = is_found(label, found[path])
            tally.update({label["label"]: 1, f"{label['label']} found": still})
            if still != (label["label"] == "true"):
                print(f"    {'false alarm' if still else 'lost'}: line {label['line']}, {label['code']}")
    print(f"\nTrue faults still found: {tally['true found']} of {tally['true']}")
    print(f"False alarms still raised: {tally['false found']} of {tally['false']}")
    if arguments.against:
        print(f"CPU time: {tally['ours'] / tally['theirs']:.2f} of the other's")
    if arguments.sample:
        print_sample(found, arguments.sample, arguments.seed)


if __name__ == "__main__":
    main()
