"""Texts that have lost their headings, and the command that keeps corrections."""

import json

import pytest

LOST = """\
[Adopted 1-1-2001 by Ord. No. 1]
A.
This article is adopted under state law.
B.
The Clerk enforces it, as § 40-6B(2) says.
As used in this article, these terms have these meanings:
KITE
A sail that:
A.
Flies; and
B.
Is tied.
TAIL
A ribbon.
A kite shall meet the following:
A.
It is light.
B.
It is bright, save under § 40-6B(1) or § 40-6B(3).
The fee is set by resolution.
[Amended 2-2-2002 by Ord. No. 2]
A.
A breach is a violation.
B.
The fines are:
(1)
Small.
(2)
Middling.
(3)
Large.
"""
EXPECTED = "40-2 40-2A 40-2B 40-3 40-4 40-4A 40-4B 40-5 40-6 40-6A 40-6B 40-6B(1) 40-6B(2) 40-6B(3)"


@pytest.fixture
def lost(tmp_path):
    (path := tmp_path / "kites.txt").write_text(LOST, encoding="utf-8")
    return path


def test_sections_are_recovered_and_each_is_a_guess(imported, addresses):
    assert addresses(LOST, first_section="§ 40-2.") == EXPECTED
    result = imported(LOST, first_section="40-2")
    assert [guess.line for guess in result.guesses] == [3, 6, 15, 20, 21]
    assert result.document.by_address["40-6"].text == "[Amended 2-2-2002 by Ord. No. 2]"


def test_the_texts_own_citations_can_number_it(addresses):
    assert addresses(LOST) == EXPECTED


def test_history_notes_close_sections(addresses):
    text = "Kites may fly.\n(Ord. 1)\n(a) Low.\n(b) Slow.\n(Ord. 2)\nThese are due:\n(1) Fees.\n(2) Fines."
    assert (
        addresses(text, first_section="5.04.010")
        == "5.04.010 5.04.020 5.04.020(a) 5.04.020(b) 5.04.030 5.04.030(1) 5.04.030(2)"
    )


def test_unnumbered_headings_become_titles(words):
    found = words("## Purpose\n\nShade.\n\n## Height\n\nLow.\n\n## Fees\n\nNone.", "code.md", first_section="3-1")
    assert found == {"3-1": "Purpose Shade.", "3-2": "Height Low.", "3-3": "Fees None."}


def test_a_correction_is_kept_even_when_the_text_changes(ordc, lost, tmp_path):
    out, starts = tmp_path / "k.ord", tmp_path / "k.sections.txt"
    assert "k.sections.txt" in ordc("import", lost, "--first-section", "40-2", "-o", out).stdout
    listed = [line for line in starts.read_text(encoding="utf-8").split("\n") if not line.startswith("40-5 ")]
    corrected = "\n".join(listed).replace("40-6 |  |", "40-9 | Penalties. |")
    starts.write_text(corrected, encoding="utf-8")
    lost.write_text("A line added above.\n" + LOST, encoding="utf-8")
    for flags in (["--first-section", "40-2"], []):
        assert ordc("import", lost, "-o", out, *flags).exit_code == 0
        assert "§ 40-9. Penalties." in out.read_text(encoding="utf-8")
        assert "§ 40-5" not in out.read_text(encoding="utf-8")
        assert starts.read_text(encoding="utf-8") == corrected


def test_an_uncorrected_list_gives_way_to_a_new_first_section(ordc, lost, tmp_path):
    out = tmp_path / "k.ord"
    ordc("import", lost, "--first-section", "40-2", "-o", out)
    first = out.read_text(encoding="utf-8")
    ordc("import", lost, "-o", out)
    assert out.read_text(encoding="utf-8") == first
    ordc("import", lost, "--first-section", "7-1", "-o", out)
    assert "§ 7-5." in out.read_text(encoding="utf-8")


def test_corrections_add_to_and_deny_printed_headings(addresses, tmp_path):
    (starts := tmp_path / "starts.txt").write_text(
        "1-2 | Cats. | cats may roam\nnone | | Section 9. Fish", encoding="utf-8"
    )
    assert (
        addresses("§ 1-1. Dogs.\nLeash them.\n(a) Cats may roam.\nSection 9. Fish.", sections=starts)
        == "1-1 1-2 1-2(a)"
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4 | | Not in the text", "no paragraph starts"),
        ("four | | A ribbon", "not a section number"),
        ("4", "first words"),
    ],
)
def test_a_bad_correction_names_its_line(ordc, lost, tmp_path, line, message):
    (starts := tmp_path / "starts.txt").write_text(f"# note\n{line}\n", encoding="utf-8")
    done = ordc("import", lost, "--sections", starts, "-o", tmp_path / "k.ord")
    assert (done.exit_code, message in done.stderr, "starts.txt:2" in done.stderr) == (1, True, True)
    assert not (tmp_path / "k.ord").exists()


def test_an_edited_source_is_not_overwritten(ordc, lost, tmp_path):
    out = tmp_path / "k.ord"
    ordc("import", lost, "-o", out)
    out.write_text(edited := out.read_text(encoding="utf-8") + "\n  no rule: nothing to decide\n", encoding="utf-8")
    done = ordc("import", lost, "-o", out)
    assert (done.exit_code, "--force" in done.stderr, out.read_text(encoding="utf-8")) == (1, True, edited)
    assert ordc("import", lost, "-o", out, "--force").exit_code == 0
    assert "no rule" not in out.read_text(encoding="utf-8")


def test_the_file_being_imported_is_never_overwritten(ordc, lost):
    assert ordc("import", lost, "-o", lost, "--force").exit_code == 1
    assert lost.read_text(encoding="utf-8") == LOST


def test_json_and_a_quiet_stderr(ordc, lost, tmp_path):
    done = ordc("import", lost, "-o", tmp_path / "k.ord", "--first-section", "40-2", "--json")
    report = json.loads(done.stdout)
    assert (report["sections"], report["provisions"], len(report["guesses"]), done.stderr) == (5, 14, 5, "")
