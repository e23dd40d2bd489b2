"""The editor's tools on a folder of sources."""

import json
import os
import tomllib
from pathlib import Path

import pytest

from ordc.base.diagnostics import OrdcError, Span
from ordc.editor import saving
from ordc.editor.code import in_its_code
from ordc.editor.edits import Edited
from ordc.editor.highlighting import highlights
from ordc.editor.layout import formatted
from ordc.editor.server.completion import completions
from ordc.editor.server.findings import check_edit
from ordc.editor.server.renaming import rename
from ordc.editor.server.symbols import symbol_at
from ordc.editor.source import Source

ROOT = Path(__file__).resolve().parents[2]
ZONING = ROOT / "examples/zoning"


def opened(path, old="", new=""):
    return in_its_code(Source(path.read_text(encoding="utf-8").replace(old, new, 1), str(path)))


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def texts(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def cursor(source, words):
    above = source.text[: source.text.index(words.replace("^", "")) + words.index("^")].split("\n")
    return Span(len(above), len(above[-1]) + 1, len(above), len(above[-1]) + 1)


def test_another_town_s_ordinance_and_another_draft_are_no_chapters(code):
    (code / "signs-old.ord").write_bytes((code / "signs.ord").read_bytes().replace(b"id: signs", b"id: old"))
    (code / "broken.ord").write_bytes(b"\0")
    assert [each.id for each in opened(code / "general.ord").others] == ["signs"]
    assert [each.id for each in opened(code / "signs-old.ord").others] == ["general"]
    assert opened(ROOT / "examples/parking/parking.ord").others == []


def test_renumbering_rewrites_the_citations_of_other_files(ordc, code):
    before = texts(code)
    (code / "signs.ord").write_bytes(before["signs.ord"].replace(b"\n", b"\r\n"))
    edit(code / "general.ord", "B. The fine", "[new] A warning comes first.\n\nB. The fine")
    assert "signs.ord:15" in ordc("renumber", code / "general.ord", "--dry-run").stdout
    assert texts(code)["county.ord"] == before["county.ord"]
    done = json.loads(ordc("renumber", code / "general.ord", "--json").stdout)
    wanted = before["signs.ord"].replace(b"1-1C", b"1-1D").replace(b"1-1B", b"1-1C").replace(b"\n", b"\r\n")
    assert texts(code)["signs.ord"] == wanted
    assert texts(code)["county.ord"] == before["county.ord"].replace(b"1-1(B)", b"1-1(C)").replace(b"1-1B", b"1-1C")
    reviews = [each["message"] for file in done["elsewhere"] for each in file["diagnostics"]]
    assert reviews == ['"§§ 1-1A through 1-1D" now also covers § 1-1B']


def test_a_chapter_with_addresses_in_another_is_renumbered_alone(ordc, code):
    edit(code / "signs.ord", "A. Signs on", "[new] Signs need a permit.\n\nA. Signs on")
    before = texts(code)
    assert ordc("renumber", code / "signs.ord").exit_code == 0
    assert [name for name, data in texts(code).items() if data != before[name]] == ["signs.ord"]
    assert ordc("check", code / "county.ord").exit_code == 0
    assert b"when 1-1A applies" in texts(code)["signs.ord"]


@pytest.mark.parametrize(
    ("own", "theirs", "said"),
    [
        ("A. This code governs every lot.\n", "", "which is no longer in general.ord"),
        ("", "when 1-1A applies", "signs.ord:12"),
    ],
)
def test_nothing_is_written_if_another_file_cannot_follow(ordc, code, own, theirs, said):
    edit(code / "general.ord", *((own, "") if own else ("A. This", "[new] First.\n\nA. This")))
    edit(code / "signs.ord", theirs, theirs and f"when when {theirs}")
    before = texts(code)
    done = ordc("renumber", code / "general.ord")
    assert (done.exit_code, texts(code)) == (1, before)
    assert said in done.stderr
    assert ordc("renumber", code / "general.ord", "--alone").exit_code == 0
    assert texts(code)["signs.ord"] == before["signs.ord"]


def test_a_failed_write_puts_the_other_files_back(ordc, code, monkeypatch):
    edit(code / "general.ord", "A. This", "[new] First.\n\nA. This")
    before, rewrite = texts(code), saving.rewrite_file
    missing = Path(os.devnull) / "gone"
    monkeypatch.setattr(
        saving, "rewrite_file", lambda path, *rest: rewrite(missing if path.stem == "signs" else path, *rest)
    )
    assert ordc("renumber", code / "general.ord").exit_code == 1
    assert texts(code) == before


def test_fmt_takes_a_folder(ordc, code, tmp_path):
    before = texts(code)
    edit(code / "signs.ord", '| "front" | "wall" |', '  |"front"|"wall"|')
    edit(code / "county.ord", "  rule:", "     rule:")
    assert ordc("fmt", "--check", code).stdout.count("is not formatted") == 2
    assert ordc("fmt", code).exit_code == 0
    assert texts(code) == before
    assert "holds no .ord source" in ordc("fmt", tmp_path).stderr


@pytest.mark.parametrize("path", sorted((ROOT / "tests/conformance").glob("*.toml")), ids=lambda path: path.stem)
def test_every_kind_of_line_is_laid_out_and_coloured(path):
    for program in tomllib.loads(path.read_text(encoding="utf-8"))["program"]:
        if "id:" in program["source"]:
            source = in_its_code(Source(program["source"], str(path.with_suffix(".ord"))))
            text = formatted(source)
            assert formatted(source.with_text(text)) == text
            coloured = {each.span.line for each in highlights(source)}
            assert {line.number for each in source.document.statements for line in each.lines} <= coloured


@pytest.mark.parametrize("path", sorted(ZONING.glob("*.ord")), ids=lambda path: path.stem)
def test_the_first_answer_raises_no_false_alarm_in_a_code(path):
    before = opened(path)
    assert formatted(before) == before.text
    for statement in before.document.statements:
        lines = list(before.document.lines)
        lines[statement.span.line - 1] += " "
        assert check_edit(before, [], before.with_text("\n".join(lines))) == []


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("define: x is the sum of floor area for all u", ["uses"]),
        ("define: x is there is a pa", ["past violation"]),
        ("fact: x, a date, for each u", ["use"]),
        ("define: x is date filed is a Su", ["a Sunday"]),
        ('define: x is kind of use is "W', ['"Workshop"', '"Warehouse"']),
        ("exempt: from 4-1A(", [f"4-1A({number})" for number in range(1, 6)]),
        ("example: X\n    given past v", ["past violations"]),
        ("example: X\n    given uses\n      | kind", ["kind of use"]),
        ('example: X\n    given uses\n      | floor area | kind of use |\n      | 1 | "Da', ['"Day care"']),
    ],
)
def test_completion_knows_lists_and_printed_tables(typed, wanted):
    source = opened(ZONING / "3-dimensions.ord", "§ 3-2.", f"  {typed}\n\n§ 3-2.")
    assert [offer.text for _, offer in completions(source, cursor(source, f"{typed}^\n\n§ 3-2."))] == wanted


def test_an_item_is_renamed_and_a_name_that_a_printed_heading_stands_for_is_not():
    source = opened(ZONING / "2-uses.ord")
    edits = rename(source, symbol_at(source, cursor(source, "each a u^se")), "business")
    changed = {each.id: Edited(each.document.lines, made).text for each, made in edits.items()}
    assert 'spaces for the use is not applicable for business "bakery"' in changed["spaces"]
    source = opened(ZONING / "3-dimensions.ord")
    with pytest.raises(OrdcError, match="there would be an error"):
        rename(source, symbol_at(source, cursor(source, "outcome: front set^back")), "street depth")
