import json

import docx
import pytest

from ordc.text.document.reader import read_document
from ordc.text.review.official import official_words

CODE = """\
§ 7-1. Permits.
A. A shed needs a permit from the Village, which the Village Clerk
issues under § 7-2B <b>at once</b>.
B. The City may waive Subsection A.
§ 7-2. Fees.
A. The fee is $5.
"""
SOURCE = """\
ordinance: Sheds
  id: sheds

§ 7-1. Permits.

A. Sheds need permits.

B. One can be waived.

§ 7-2. Fees.

A. It costs $5.

  outcome: fee, money
  rule: fee is $5
"""


@pytest.fixture
def code(tmp_path):
    (tmp_path / "code.txt").write_text(CODE, encoding="utf-8")
    return tmp_path / "code.txt"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "sheds.ord").write_text(SOURCE, encoding="utf-8")
    return tmp_path / "sheds.ord"


def found(done, *keys):
    return [tuple(each[key] for key in keys) for each in json.loads(done.stdout)["diagnostics"]]


def test_check_points_into_the_users_own_file(ordc, code):
    done = ordc("check", code, "--json")
    assert done.exit_code == 1
    assert found(done, "code", "line", "column") == [("missing-target", 3, 14), ("leftover-name", 4, 8)]
    assert "3 | issues under § 7-2B" in ordc("check", code).stdout


def test_a_word_file_is_placed_by_paragraph(ordc, tmp_path):
    document = docx.Document()
    for line in ("§ 1. One.", "A. Words.", "B. See Subsection Z."):
        document.add_paragraph(line)
    document.save(tmp_path / "code.docx")
    assert found(ordc("check", tmp_path / "code.docx", "--json"), "line", "paragraph") == [(None, 3)]
    assert "code.docx, paragraph 3, in § 1B" in ordc("check", tmp_path / "code.docx").stdout


def test_dismissals_are_kept_in_a_file_of_their_own(ordc, code, tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text('dismiss: missing-target "§ 7-2B" in 7-1A\n  because: It is being added.\n', encoding="utf-16")
    done = ordc("check", code, "--dismissals", kept, "--json")
    assert (done.exit_code, found(done, "code")) == (0, [("leftover-name",)])
    kept.write_text("ignore the City\n")
    assert "kept.txt:1:1" in ordc("check", code, "--dismissals", kept).stderr


def test_the_list_of_corrections(ordc, code, tmp_path):
    ordc("check", code, "--report", tmp_path / "list.docx")
    certain, probable = (
        [cell.text for cell in table.rows[1].cells] for table in docx.Document(tmp_path / "list.docx").tables
    )
    assert certain[1::3] == ["§ 7-1A", "Did you mean § 7-2A?"]
    assert probable[1::3] == ["§ 7-1B", "Strike “City” and insert “Village”."]
    ordc("check", code, "--report", tmp_path / "list.html")
    assert "<strong>§ 7-2B</strong> &lt;b&gt;at once" in (tmp_path / "list.html").read_text(encoding="utf-8")


def test_the_list_holds_a_sources_errata(ordc, source, tmp_path):
    source.write_text(
        SOURCE.replace("waived.", 'waived under § 7-2C.\n  erratum: "§ 7-2C" means 7-2A'), encoding="utf-8"
    )
    assert ordc("check", source, "--report", tmp_path / "list.html").exit_code == 0
    assert "insert “§ 7-2A”" in (tmp_path / "list.html").read_text(encoding="utf-8")


def test_wrong_usage_writes_nothing(ordc, code, source, tmp_path):
    page = tmp_path / "code.html"
    page.write_text("<p>§ 1. One.</p>", encoding="utf-8")
    misuses = [
        (code, "--report", tmp_path / "x.pdf"),
        (page, "--report", page),
        (source, "--record"),
        ("bellevue", "--record", "--official", code),
    ]
    assert [ordc("check", *each).exit_code for each in misuses] == [2] * 4
    assert page.read_text(encoding="utf-8") == "<p>§ 1. One.</p>"


def test_coverage(ordc, source):
    coverage = json.loads(ordc("check", source, "--coverage", "--json").stdout)["coverage"]
    assert (coverage["7-1A"], coverage["7-2A"]) == ("untouched", "encoded")


def test_outline(ordc, code):
    outline = json.loads(ordc("outline", code, "--json").stdout)
    assert [each["address"] for each in outline["provisions"]] == ["7-1", "7-1A", "7-1B", "7-2", "7-2A"]
    assert (
        outline["citations"][1].items()
        >= {"from": "7-1B", "text": "Subsection A", "to": ["7-1A"], "status": "ok"}.items()
    )
    assert '"§ 7-2B" → 7-2B (no such provision)' in ordc("outline", code).stdout


def test_refs(ordc, code):
    links = json.loads(ordc("refs", code, "§ 7-1A", "--json").stdout)
    assert ([each["from"] for each in links["cited_by"]], [each["to"] for each in links["cites"]]) == (
        ["7-1B"],
        [["7-2B"]],
    )
    assert "§ 7-1A" in ordc("refs", code, "7-2B").stdout
    unknown = ordc("refs", code, "7-1C")
    assert (unknown.exit_code, "did you mean § 7-1B?" in unknown.stderr) == (1, True)


def test_official_words_are_lined_up_even_without_headings(code):
    document, _ = read_document(SOURCE, "sheds.ord")
    assert official_words(document, code)["7-2A"] == "The fee is $5."
    code.write_text("A. A shed needs a permit.\nB. It may be waived.\nA. The fee is $6.\n")
    assert official_words(document, code)["7-2A"] == "The fee is $6."


def test_changed_official_words_name_the_rules_to_review(ordc, code, source):
    assert ordc("check", source, "--official", code, "--record").exit_code == 0
    code.write_text(CODE.replace("$5.", "$5. (Ord. 12, 2001)").replace("Clerk\n", "Clerk  "), encoding="cp1252")
    assert found(ordc("check", source, "--official", code, "--json"), "code") == []
    code.write_text(CODE.replace("$5", "$9"), encoding="utf-8")
    ((kind, address, message),) = found(
        ordc("check", source, "--official", code, "--json"), "code", "address", "message"
    )
    assert (kind, address, '"rule: fee is $5"' in message) == ("official-changed", "7-2A", True)
    assert "Recorded 1 fingerprint " in ordc("check", source, "--official", code, "--record").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_recording_changes_nothing_else(ordc, code, source, encoding):
    saved = SOURCE.replace("\n", "\r\n").encode(encoding)
    source.write_bytes(saved)
    ordc("check", source, "--official", code, "--record")
    parts = source.read_bytes().decode(encoding).split("\r\n\r\n  official: ")
    assert len(parts) == 6
    assert "".join([parts[0], *(part[12:] for part in parts[1:])]).encode(encoding) == saved


def test_provisions_that_only_one_text_has(ordc, code, source):
    code.write_text(
        CODE.replace("B. The City may waive Subsection A.\n", "") + "B. It is due at once.\n", encoding="utf-8"
    )
    done = ordc("check", source, "--official", code, "--json")
    assert found(done, "code", "address") == [("not-in-official", "7-1B"), ("not-in-source", "7-2")]
    code.write_text("§ 9-1. Dogs.\nLeash them.\n", encoding="utf-8")
    assert found(ordc("check", source, "--official", code, "--json"), "code") == [("not-official",)]


def test_the_files_of_a_folder_cite_each_other(ordc, tmp_path):
    header = "ordinance: {0}\n  id: {0}\n\n"
    general = "§ 1-1. Definitions.\n\nSHED\nA store.\n\n§ 1-2. Fines.\n\n(a) Ten dollars.\n"
    sheds = "§ 12-1. Sheds.\n\nA shed is fined under § 1-2(a) and § 1-2(f).\n"
    for name, body in (("general", general), ("sheds", sheds)):
        (tmp_path / f"{name}.ord").write_text(header.format(name) + body, encoding="utf-8")
    (finding,) = json.loads(ordc("check", tmp_path, "--json").stdout)["diagnostics"]
    assert (finding["file"], finding["line"]) == (str(tmp_path / "sheds.ord"), 6)
    assert finding["message"] == '"§ 1-2(f)" cites § 1-2(f), which does not exist'
    (citation,) = json.loads(ordc("refs", tmp_path, "1-2(a)", "--json").stdout)["cited_by"]
    assert (citation["from"], citation["file"], citation["line"]) == ("12-1", finding["file"], 6)


def test_the_list_names_an_appendix_and_gathers_unused_terms(ordc, tmp_path):
    lines = "ordinance: T\n  id: t|instrument: appendix-b|§ 1. Definitions.|COOP\nA hut.|ROOST\nA bar.|§ 2. A.|§ 1(c)"
    (tmp_path / "town.ord").write_text(lines.replace("|", "\n\n"), encoding="utf-8")
    ordc("check", tmp_path / "town.ord", "--report", tmp_path / "list.md")
    written = (tmp_path / "list.md").read_text(encoding="utf-8")
    assert "cites Appendix B § 1(c)" in written
    assert "| Appendix B § 1 | **COOP; ROOST** |" in written
