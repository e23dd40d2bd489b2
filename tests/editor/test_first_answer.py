from pathlib import Path

import pytest

from ordc.editor.server.findings import check_edit, check_whole
from ordc.editor.source import Source

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_a_part_compiled_alone_raises_no_false_alarm(name):
    before = Source((ROOT / f"ordinances/{name}.ord").read_text(encoding="utf-8"), name)
    for first in range(100, len(before.document.lines), 450):
        lines = list(before.document.lines)
        lines[first : first + 150] = [f"{line} " for line in lines[first : first + 150]]
        assert check_edit(before, [], Source("\n".join(lines), name)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("when fence height <=", "wen fence height <="),
        ("given fence height", "given fense height"),
        ("limit is 4 feet when", "limit is 5 feet when"),
        ("| $40 |", "| 40 feet |"),
        ("  fact: temporary,", "  fact: yard, a date\n  fact: temporary,"),
        ("  outcome: fee,", "  dismiss: nothing\n  outcome: fee,"),
        ("(3) A fence that the Town puts up.", "(3) A fence under § 5-2F."),
    ],
)
def test_the_first_answer_says_what_the_whole_check_will(fences, old, new):
    source = Source(fences.replace(old, new), "fences.ord")
    first = check_edit(Source(fences, "fences.ord"), [], source)
    assert first
    assert first == [each for each in check_whole(source).diagnostics if each.code != "example-failed"]
