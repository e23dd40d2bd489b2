import pytest

SOURCE = """ordinance: Fees
  id: fees

§ 1. Fees.

  fact: count, a number
  outcome: third, a number
  rule: third is count / 3
  outcome: fine, a number
  rule: fine is count * 1.00000000000000000000000000000000001
  outcome: large, yes or no
  rule: large is yes when fine > 1
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "fees.ord").write_text(SOURCE, encoding="utf-8")
    return tmp_path / "fees.ord"


@pytest.mark.parametrize(("target", "mark"), [("docx", b"PK"), ("akn", b"<akomaNtoso"), ("dmn", b"<definitions")])
def test_the_option_or_the_suffix_picks_the_format(ordc, source, target, mark):
    for path, options in ((source.with_suffix(".out"), ["--to", target]), (source.with_suffix(f".{target}"), [])):
        assert ordc("export", source, *options, "-o", path).exit_code == 0
        assert mark in path.read_bytes()[:80]


def test_it_says_what_dmn_cannot_express(ordc, source):
    done = ordc("export", source, "-o", source.with_suffix(".dmn"))
    assert (
        "1 of 3 outcomes" in done.stderr and "for a third: third." in done.stderr and "count is count_2" in done.stderr
    )
    assert all(f"Left out: {key}, because § 1 has a number of more than 34" in done.stderr for key in ("fine", "large"))
    assert 'name="large"' not in source.with_suffix(".dmn").read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [["fees.xml"], ["fees.ord", "--to", "akn"], ["fees.docx", "--to", "dmn"]])
def test_wrong_usage_writes_nothing(ordc, source, arguments, monkeypatch):
    monkeypatch.chdir(source.parent)
    assert ordc("export", source, "-o", *arguments).exit_code == 2
    assert [path.read_text(encoding="utf-8") for path in source.parent.iterdir()] == [SOURCE]


def test_a_source_with_errors_is_refused(ordc, source):
    source.write_text(SOURCE + "  rule: nothing is 3\n", encoding="utf-8")
    done = ordc("export", source, "-o", source.with_suffix(".dmn"))
    assert done.exit_code == 1 and "nothing" in done.stderr and not source.with_suffix(".dmn").exists()
