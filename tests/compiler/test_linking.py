"""Sources that use others, and folders that are one code."""

import json

import pytest

import ordc
from ordc.pipeline import compile_code, compile_source

TERMS = """§ 1-1. Height.

A. No building may pass 35 feet. The fee is $10.

  fact: height, a length in feet
  outcome: limit, a length in feet
  rule: limit is 35 feet
  outcome: fee, money
  rule: fee is $10
"""


def write(folder, id, body, header=""):
    path = folder / f"{id}.ord"
    path.write_text(f"ordinance: {id.title()}\n  id: {id}\n{header}\n{body}", encoding="utf-8")
    return path


def errors(path):
    return compile_source(path.read_text(encoding="utf-8"), str(path)).errors


@pytest.mark.parametrize("sample", ["ashford", "ashford-general"])
def test_the_samples_compile_clean_and_pass(sample, shared, ordc):
    path = shared / "language" / f"{sample}.ord"
    assert json.loads(ordc("check", path, "--json").stdout)["diagnostics"] == []
    assert "passed, 0 failed" in ordc("test", path).stdout


def test_the_result_lists_its_own_outcomes_and_hashes_every_source(tmp_path):
    write(tmp_path, "terms", TERMS)
    main = write(tmp_path, "main", "§ 2-1. Sheds.\n\n  require: low, that height <= limit\n", '  uses: "terms.ord"\n')
    before = ordc.load(main).decide({"height": 40}).to_dict()
    assert {key: found["value"] for key, found in before["outcomes"].items()} == {"low": "not met"}
    write(tmp_path, "terms", TERMS.replace("35", "45"))
    after = ordc.load(main).decide({"height": 40}).to_dict()
    assert (after["outcomes"]["low"]["value"], after["source_hash"] == before["source_hash"]) == ("met", False)


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        ("  rule: limit is 0 feet", "another-source", "an outcome of terms.ord"),
        ("  exempt: from 1-1A when height > 0 feet", "another-source", "is in terms.ord"),
        ("  fact: height, a length in inches", "declared-twice", "another type on line 8 of terms.ord"),
        ("  define: twice is fee + fee", "ambiguous", '"fee under terms" or "fee under more"'),
        ("  define: other is limit under more", "unknown-name", 'more has no "limit"'),
        ("See § 1-1B.", "missing-target", "1-1B"),
    ],
)
def test_what_a_source_cannot_do_with_another(lines, code, words, tmp_path):
    write(tmp_path, "terms", TERMS)
    write(tmp_path, "more", "§ 3-1. More.\n\n  outcome: fee, money\n  rule: fee is $0\n")
    main = write(tmp_path, "main", f"§ 2-1. Sheds.\n\nSee § 1-1A.\n\n{lines}\n", '  uses: "terms.ord", "more.ord"\n')
    first = errors(main)[0]
    assert (first.code, first.span.line) == (code, 9)
    assert words in f"{first.message} {first.help}"


def test_a_loop_of_uses_is_shown(tmp_path):
    write(tmp_path, "b", "", '  uses: "c.ord"\n')
    write(tmp_path, "c", "", '  uses: "a.ord"\n')
    (error,) = errors(write(tmp_path, "a", "", '  uses: "b.ord"\n'))
    assert (error.span.line, "a.ord uses b.ord, which uses c.ord, which uses a.ord" in error.message) == (3, True)


def test_a_source_that_is_absent_or_faulty_is_one_error_at_the_uses_line(tmp_path):
    write(tmp_path, "terms", TERMS.replace("is 35 feet", "is 35 feat"))
    body = "§ 2-1. Sheds.\n\n  require: low, that height <= limit\n"
    (error,) = errors(write(tmp_path, "main", body, '  uses: "term.ord"\n'))
    assert (error.span.line, error.help) == (3, 'did you mean "terms.ord"?')
    (error,) = errors(write(tmp_path, "main", body, '  uses: "terms.ord"\n'))
    assert (error.span.line, error.message.startswith("line 10 of terms.ord has an error")) == (3, True)


def test_a_bundled_ordinance_is_used_by_its_id(tmp_path):
    body = "§ 2-1. Copy.\n\n  outcome: needed, yes or no\n  rule: needed is permit required under bellevue\n"
    assert not errors(write(tmp_path, "main", body, '  uses: "bellevue"\n'))


OVERLAY = """§ 2-1. Airport.

A. Despite § 1-1A, 20 feet near the airport, for 2 times the fee.

  fact: airport, yes or no
  rule: limit is 20 feet when airport despite 1-1A
  outcome: fee, money
  rule: fee is 2 * fee under terms

B. This chapter spares sheds.

  fact: shed, yes or no
  exempt: from this chapter when shed

example: Near the airport
  given airport is yes
  given shed is no
  expect limit is 20 feet because 2-1A
  expect fee is $20
"""


def test_the_chapters_of_a_code_share_names_and_rank_each_other(tmp_path, ordc):
    write(tmp_path, "terms", TERMS)
    write(tmp_path, "overlay", OVERLAY)
    assert compile_code(tmp_path).diagnostics == ()
    assert "1 example passed, 0 failed" in ordc("test", tmp_path).stdout
    outcomes = json.loads(ordc("decide", tmp_path, "--set", "shed=yes", "--json").stdout)["outcomes"]
    found = {key: (each.get("value"), each["cites"]) for key, each in outcomes.items()}
    assert found == {"limit": (35, ["1-1A"]), "terms_fee": (10, ["1-1A"]), "overlay_fee": (None, ["2-1B"])}


def test_a_fault_in_a_code_is_shown_in_its_own_file(tmp_path, ordc):
    write(tmp_path, "terms", TERMS)
    write(tmp_path, "overlay", OVERLAY.replace("expect fee is $20", "expect fee is $2"))
    assert "overlay.ord:22:3" in ordc("test", tmp_path).stderr
    write(tmp_path, "overlay", OVERLAY.replace("when airport", "when airprt"))
    assert "overlay.ord:9:31, in § 2-1A" in ordc("test", tmp_path).stderr
    write(tmp_path, "overlay", OVERLAY.replace("Despite § 1-1A", "Despite § 1-1C"))
    checked = ordc("check", tmp_path, "--json")
    (found,) = json.loads(checked.stdout)["diagnostics"]
    assert (checked.exit_code, found["line"], found["code"]) == (1, 6, "missing-target")
    assert found["file"].endswith("overlay.ord")


def test_chapters_that_share_a_section_number_are_cited_by_id(tmp_path):
    write(tmp_path, "terms", TERMS)
    write(tmp_path, "overlay", OVERLAY.replace("despite 1-1A", "despite terms:1-1A").replace("2-1", "1-1"))
    limit = ordc.load(tmp_path).decide({"airport": True, "shed": False}).outcomes["limit"]
    assert (limit.value, limit.cites) == (20, ("overlay:1-1A",))


def test_unsaved_text_stands_in_for_a_chapter(tmp_path):
    path = write(tmp_path, "terms", TERMS)
    write(tmp_path, "overlay", OVERLAY)
    changed = path.read_text(encoding="utf-8").replace("limit", "ceiling")
    terms, overlay = compile_code(tmp_path, {path.resolve(): changed}).files
    assert (terms.errors, {error.code for error in overlay.errors}) == ((), {"unknown-name"})


def test_a_gap_in_another_source_holds_open_only_a_verdict_that_rests_on_it(tmp_path):
    gap = "  fact: tower, yes or no\n  gap: limit when tower\n    reading: No limit is given for towers.\n"
    write(tmp_path, "terms", TERMS.replace("is 35 feet\n", "is 35 feet unless tower\n") + gap)
    for limit, verdict in (("limit", "incomplete"), ("50 feet", "complies")):
        body = f"§ 2-1. Sheds.\n\n  require: low, that height <= {limit}\n"
        main = write(tmp_path, "main", body, '  uses: "terms.ord"\n')
        assert ordc.load(main).decide({"height": 40, "tower": True}).to_dict()["verdict"] == verdict


def test_a_zero_divisor_is_placed_in_its_own_file(tmp_path):
    write(tmp_path, "terms", TERMS)
    shares = "§ 2-1. Shares.\n\n  fact: owners, a number\n  outcome: share, money\n  rule: share is $1 / owners\n"
    write(tmp_path, "shares", shares)
    (tmp_path / "other").mkdir()
    user = "§ 3-1. Dues.\n\n  outcome: dues, money\n  rule: dues is share\n"
    for source in (tmp_path, write(tmp_path / "other", "dues", user, '  uses: "../shares.ord"\n')):
        with pytest.raises(ordc.EvaluationError, match=r"  shares.ord:8:18, in § (shares:)?2-1"):
            ordc.load(source).decide({"owners": 0})


def test_rules_that_await_review_are_named_in_the_notice(tmp_path):
    marked = TERMS.replace("  fact: height", "  # review: the words have changed.\n  fact: height")
    write(tmp_path, "terms", marked, "  notice: Invented.\n")
    assert compile_code(tmp_path).program.notice == (
        "Invented. The words of § 1-1A have changed, and their rules have not been reviewed since."
    )
    write(tmp_path, "terms", "\n".join(f"§ 1-{n}. Fee.\n\n  # review: changed.\n" for n in range(1, 7)))
    assert "§ 1-3 and 3 other provisions have changed" in compile_code(tmp_path).program.notice
