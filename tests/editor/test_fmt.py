import codecs
import random
import re
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings, strategies

from ordc.api import load
from ordc.base.diagnostics import EvaluationError, SourceError
from ordc.editor import layout
from ordc.editor.source import Source
from support.programs import AS_OF, programs, random_facts

ROOT = Path(__file__).resolve().parents[2]
HEADER = "ordinance: Test\n  id: test\n\n"


def fmt(text):
    return layout.formatted(Source(text, "test.ord"))


def untidy(text, rng):
    step = rng.choice(["   ", "    ", "\t"])
    lines = []
    for line in text.split("\n"):
        words = line.lstrip(" ")
        if words.startswith("|") or re.match("[a-z]+:", words):
            words = re.sub(" +", lambda _: " " * rng.randint(1, 3), words)
        lines.append(step * ((len(line) - len(line.lstrip(" "))) // 2) + words + " " * rng.randint(0, 2))
        lines += [""] * rng.randint(0, 2) if not line else []
    return "\n".join(lines)


@pytest.mark.parametrize(
    "path", [*sorted(ROOT.glob("ordinances/*.ord")), ROOT / "site/starter.ord"], ids=lambda p: p.stem
)
def test_the_bundled_sources_stay_formatted(path, ordc):
    assert ordc("fmt", "--check", path).exit_code == 0, ordc("fmt", "--diff", path).stdout


def test_the_language_sample_changes_only_in_its_table(shared):
    text = (shared / "language/elmwood.ord").read_text(encoding="utf-8")
    assert all("|" in old for old, new in zip(text.split("\n"), fmt(text).split("\n"), strict=True) if old != new)


@pytest.mark.parametrize("seed", range(8))
def test_there_is_one_layout(fences, seed):
    assert fmt(untidy(fences, random.Random(seed))) == fences


@settings(max_examples=15, phases=[Phase.generate])
@given(programs, strategies.integers(0, 1000))
def test_it_is_idempotent_and_changes_no_decision(tmp_path_factory, generated, seed):
    text, compilation = generated
    once = fmt(untidy(text, random.Random(seed)))
    assert fmt(once) == once == fmt(text)
    folder, facts, results = tmp_path_factory.mktemp("fmt"), random_facts(compilation.program, random.Random(seed)), []
    facts["units"] = 2
    for version in (text, once):
        (folder / "a.ord").write_text(version, encoding="utf-8")
        try:
            results.append(load(folder / "a.ord").decide(facts, as_of=AS_OF).to_dict()["outcomes"])
        except EvaluationError as error:
            results.append([found.code for found in error.diagnostics])
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (
            "§ 1. A.\n\nA.   Words,  spaced\n     and wrapped.\n\n(1) Item.",
            "§ 1. A.\n\nA. Words,  spaced\nand wrapped.\n\n  (1) Item.",
        ),
        ("§ 1. A.\n\n  A. One.\n\n  B. Two.\n\nBack to the section.", None),
        ("§ 1. A.\n\nA. Lead:\n\n  (1) One.\n\nBack to A.\n\n  no rule: None.", None),
        ("§ 1. A.\n\n(a)(1) Stacked\nwords.\n\n    no rule: None.\n\n  (2) Next.", None),
        ("§ 1. A.\n\nWords.\n\n\\(10) feet.\n\n  \\(a) An item with no address.", None),
        ("ARTICLE I. One\n\n§ 1. A.\n\nWords.\n\nARTICLE II. Two\n\n§ 2. B.\n\nWords.", None),
        (
            "§ 1. A.\n\n|a|b\n|--|:-:|\n|long one|c \\| d|",
            "§ 1. A.\n\n| a        | b      |\n| -------- | :----: |\n| long one | c \\| d |",
        ),
        ("§ 1. A.\n\n| a | b |\n| - | - |", None),
        (
            "§ 1. A.\nWords.\nfact:a,   yes or no\n\n\n# Why.\n      fact: b, one of “x”, “y”\n"
            "# Why not.\n        ask:Which?",
            "§ 1. A.\nWords.\n\n  fact: a, yes or no\n\n  # Why.\n  fact: b, one of “x”, “y”\n"
            "    # Why not.\n    ask: Which?",
        ),
        (
            '§ 1. A.\n\n  fact: a, one of "x|y",\n      "z"\n    ask: Is it this\n      or that?\n  outcome: b, money\n'
            '  table: b by a\n    | "x|y" | $1 |\n    | "z"   | $2 |',
            None,
        ),
    ],
)
def test_layouts(typed, wanted):
    assert fmt(HEADER + typed) == f"{HEADER}{wanted or typed}\n"


@pytest.mark.parametrize(
    ("encoding", "mark", "ending"),
    [
        ("utf-8", codecs.BOM_UTF8, "\r\n"),
        ("cp1252", b"", "\r\n"),
        ("utf-16-le", codecs.BOM_UTF16_LE, "\n"),
        ("utf-8", b"", "\r"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_ends(fences, saved, ordc, encoding, mark, ending):
    path = saved(mark + untidy(fences, random.Random(1)).replace("\n", ending).encode(encoding))
    assert ordc("fmt", path).exit_code == 0
    assert path.read_bytes() == mark + fences.replace("\n", ending).encode(encoding)
    assert ordc("fmt", "--check", path).exit_code == 0


def test_check_and_diff_write_nothing(fences, saved, ordc):
    typed = fences.replace("  fact: yard", "      fact:  yard")
    path = saved(typed)
    assert ordc("fmt", "--check", path).exit_code == 1
    assert '+  fact: yard, one of "front"' in ordc("fmt", "--diff", path).stdout
    assert path.read_text(encoding="utf-8") == typed


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("is 6 feet", "is is 6 feet", "error["),
        ("    despite A", "  despite A", "stray-formal"),
        ("C. The fee", "[new] The fee", "new-marker"),
    ],
)
def test_a_misread_source_is_left_alone_and_the_others_are_done(fences, saved, ordc, old, new, code):
    broken, other = saved(fences.replace(old, new) + "\n\n"), saved(fences + "\n\n", "other.ord")
    done = ordc("fmt", broken, other)
    assert (done.exit_code, code in done.stderr) == (1, True)
    assert broken.read_text(encoding="utf-8") == fences.replace(old, new) + "\n\n"
    assert other.read_text(encoding="utf-8") == fences


def test_an_unknown_name_does_not_stop_it(fences):
    typed = fences.replace("when temporary", "when temporery")
    assert fmt(typed + "\n") == typed


@pytest.mark.parametrize(
    ("old", "new"), [("taller", "shorter"), ("    despite", "  despite"), ("  # The fee is set by resolution.\n", "")]
)
def test_a_layout_that_changed_anything_would_be_refused(fences, monkeypatch, old, new):
    monkeypatch.setattr(layout, "_written", lambda *_: fences.replace(old, new))
    with pytest.raises(SourceError, match="unsafe-layout"):
        fmt(fences)


def test_only_sources_are_rewritten(saved, ordc, tmp_path):
    assert "is not a .ord source" in ordc("fmt", saved("§ 1. A.", "code.txt")).stderr
    assert "cannot read" in ordc("fmt", tmp_path / "absent.ord").stderr
