"""`ordc import NEW --into SOURCE`"""

import json
import re
from pathlib import Path

import pytest

from ordc.base.diagnostics import SourceError
from ordc.editor.updating import update_from_bytes
from ordc.outputs.export.word import as_docx
from ordc.pipeline import compile_source

ROOT = Path(__file__).parents[2]
SOURCE = """\
ordinance: Boats
  id: boats
  numbering: (a) (1)

§ 1. Terms.

HULL
The body of a boat.

  fact: length, a length in feet

MOTOR
An engine.

  fact: motor, yes or no

# Fees are set each spring.
§ 2. Fees.

  outcome: fee, money

(a) Every boat that is moored
pays $10.

  rule: fee is $10

(b) A boat longer than 20 feet pays $30 instead.

  # Measured at the waterline.
  rule: fee is $30 when length > 20 feet despite (a)

(c) A motor launch of any size pays $50.

  rule: fee is $50 when motor despite (a), 2(b)
"""
TERMS = "§ 1. Terms.\nHULL\nThe body of a boat.\nMOTOR\nAn engine.\n"
EVERY = "Every boat that is moored pays $10."
LONG = "A boat longer than 20 feet pays $30 instead."
LAUNCH = "A motor launch of any size pays $50."


def fees(*items, heading="§ 2. Fees.", terms=TERMS):
    return terms + "\n".join([heading, *(f"({marker}) {item}" for marker, item in zip("abcd", items, strict=False))])


def updated(new, source=SOURCE, **options):
    return update_from_bytes(source, "boats.ord", new.encode(), "new.txt", **options)[0]


def lines_under(result):
    compiled = compile_source(result.text, "boats.ord")
    return {each.text: each.address for each in compiled.document.statements}, [each.code for each in compiled.errors]


def test_the_same_words_change_nothing():
    assert updated(fees(EVERY, LONG, LAUNCH)).text == SOURCE


def test_rules_follow_their_provisions_and_their_addresses_follow_too():
    result = updated(fees("A canoe is free.", EVERY, LAUNCH, LONG, heading="§ 5. Fees."))
    under, errors = lines_under(result)
    assert under["rule: fee is $30 when length > 20 feet despite (b)"] == "5(d)"
    assert under["rule: fee is $50 when motor despite (b), 5(d)"] == "5(c)"
    assert (errors, result.added, result.changed) == ([], ("5(a)",), ())
    assert "# Fees are set each spring.\n§ 5. Fees." in result.text
    assert "(b) Every boat that is moored\npays $10." in result.text
    assert "  # Measured at the waterline.\n  rule: fee is $30" in result.text


@pytest.mark.parametrize(
    ("words", "how"),
    [
        (LONG.replace("20", "25"), ': "20" is now "25".'),
        ("A yacht longer by 20 yards pays no instead.", ". They were: A"),
    ],
)
def test_only_the_rule_whose_words_changed_is_marked(words, how):
    result = updated(fees(EVERY, words, LAUNCH))
    assert result.text.count("# review:") == len(result.reviews) == 1
    assert re.search(rf"# review: these words changed{re.escape(how)}.*\n  rule: fee is \$30", result.text)


def test_a_split_names_the_other_half():
    result = updated(
        fees(EVERY, "A boat longer than 20 feet.", "It pays $30 instead.", LAUNCH),
        SOURCE.replace(LONG, "A boat longer than 20 feet. It pays $30 instead."),
    )
    assert "these words were split, and some are now § 2(c)." in dict(result.reviews).values()


def test_merged_words_bring_their_rules_unless_an_only_would_spread():
    merged = fees(EVERY, f"{LONG} {LAUNCH}")
    assert lines_under(updated(merged))[0]["rule: fee is $50 when motor despite (a), 2(b)"] == "2(b)"
    limited = updated(merged, f"{SOURCE}  only: when motor\n")
    assert "# rule: fee is $50" in limited.text
    assert "# only: when motor" in limited.text


def test_words_that_still_cite_an_old_number_are_pointed_out():
    citing = f"{LAUNCH} This is despite subsection (b)."
    result = updated(fees("A canoe is free.", EVERY, LONG, citing), SOURCE.replace(LAUNCH, citing))
    message = 'the words still cite "subsection (b)", but what was § 2(b) is now § 2(c).'
    assert result.stale == (("2(d)", message),)
    assert f"# review: {message}\n  rule: fee is $50" in result.text
    assert not updated(
        fees("A canoe is free.", EVERY, LONG, citing.replace("(b)", "(c)")), SOURCE.replace(LAUNCH, citing)
    ).stale


def test_a_new_title_is_a_change_that_needs_no_review():
    result = updated(fees(EVERY, LONG, LAUNCH, heading="§ 2. Mooring fees."))
    assert (result.changed, result.reviews) == (("2",), ())


def test_a_definition_keeps_its_fact():
    terms = "§ 1. Terms.\nDOCK\nA pier.\nHULL\nThe body of a boat, less its rudder.\nMOTOR\nAn engine.\n"
    result = updated(fees(EVERY, LONG, LAUNCH, terms=terms))
    assert '\nHULL\nThe body of a boat, less its rudder.\n\n  # review: these words changed: "boat."' in result.text
    assert "An engine.\n\n  fact: motor" in result.text


def test_a_repealed_rule_is_kept_but_off_and_its_number_is_not_reused():
    result = updated(fees(EVERY, LAUNCH))
    under, errors = lines_under(result)
    assert result.removed == ("2(b)",)
    assert "# rule: fee is $30 when length > 20 feet" in result.text
    assert under["rule: fee is $50 when motor despite (a), former:2(b)"] == "2(b)"
    assert len(errors) == 1


def test_another_law_is_refused_unless_forced():
    other = "§ 7. Dogs.\nLeash them."
    with pytest.raises(SourceError, match="lacks 2 of the 2 sections"):
        updated(other)
    assert "fact: length" in updated(other, force=True).text
    with pytest.raises(SourceError, match="may be the whole code"):
        updated(fees(EVERY, LONG, LAUNCH) + "".join(f"\n§ {number}. Dogs.\nLeash them." for number in range(3, 20)))


@pytest.mark.parametrize("name", ["examples/parking/parking.ord", "ordinances/somerset.ord"])
def test_export_and_import_leave_a_source_as_it_was(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    compiled = compile_source(text, name)
    result, _ = update_from_bytes(text, name, as_docx(compiled.document, compiled.program), "code.docx")
    assert (result.text, result.notes) == (text, ())


def test_an_edit_to_a_table_of_rules_is_pointed_out():
    text = (ROOT / "examples/parking/parking.ord").read_text(encoding="utf-8")
    edited = compile_source(text.replace("| 2 spaces", "| 7 spaces"), "parking.ord")
    result, _ = update_from_bytes(text, "parking.ord", as_docx(edited.document, edited.program), "code.docx")
    ((line, message),) = result.reviews
    assert '"2" is now "7"' in message
    assert "table: accessible spaces" in "".join(result.text.split("\n")[line : line + 2])


def test_the_command_keeps_the_file_s_line_ends(tmp_path, ordc):
    source, new = tmp_path / "boats.ord", tmp_path / "new.txt"
    source.write_bytes(SOURCE.replace("\n", "\r\n").encode())
    new.write_text(fees(EVERY.replace("10", "12"), LONG, LAUNCH), encoding="utf-8")
    result = ordc("import", new, "--into", source, "--json")
    assert json.loads(result.stdout)["changed"] == ["2(a)"]
    assert b"pays $12.\r\n\r\n  # review:" in source.read_bytes()


def test_a_folder_comes_back_chapter_by_chapter(tmp_path, ordc):
    code, exported = tmp_path / "code", tmp_path / "code.docx"
    code.mkdir()
    docks = "ordinance: Docks\n  id: docks\n\n§ 9. Piers.\n\nA long boat pays nothing at the pier.\n\n"
    docks += "  rule: fee is $0 when length > 90 feet despite 2(a) to 2(c)\n"
    for name, text in {"boats": SOURCE, "docks": docks}.items():
        (code / f"{name}.ord").write_text(text, encoding="utf-8")
    ordc("export", code, "-o", exported)
    for name, text in {"boats": SOURCE, "docks": docks}.items():
        assert "No provision changed." in ordc("import", exported, "--into", code / f"{name}.ord").stdout
        assert (code / f"{name}.ord").read_text(encoding="utf-8") == text
    (tmp_path / "new.txt").write_text(fees(EVERY, LONG, "A canoe is free.", LAUNCH), encoding="utf-8")
    told = ordc("import", tmp_path / "new.txt", "--into", code / "boats.ord").stdout
    assert "docks.ord:8 names what was § 2(c), which is now § 2(d)." in told


def test_words_that_only_look_like_a_term_or_a_marker_come_back_as_they_were():
    text = SOURCE + "\n(d) \\LATE FEES\n\nThey double.\n\n\\(a) (b)\n\n| A |\n| B | 2 |\n\n(Ord. No. 5,\n1-2-03)\n"
    compiled = compile_source(text, "boats.ord")
    result, read = update_from_bytes(text, "boats.ord", as_docx(compiled.document, compiled.program), "code.docx")
    assert (result.text, result.changed, read.guesses) == (text, (), ())
