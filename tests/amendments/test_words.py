import docx
import lxml.html
import pytest

INSERTED = (
    "  (2) Its roof", "  (2) No one may sleep in it.\n\n  (3) Its roof",
    "  (3) It may be", "  (4) It may be",
)  # fmt: skip


def provisions(found):
    return [
        (each["kind"], *(side and side["address"] for side in (each["old"], each["new"])))
        for each in found["provisions"]
    ]


def strays(found):
    return [(each["kind"], each["from"], each["meant"]) for each in found["citations"]]


def test_layout_and_quotes_are_no_change(amended):
    found = amended("owner's land", "owner’s\n  land", "| Home | 3 feet  |", "|Home|3 feet|")
    assert not found["provisions"] and found["same_in_effect"]


def test_an_insertion_moves_provisions_and_redirects_citations(amended):
    found = amended(*INSERTED)
    assert provisions(found) == [
        ("added", None, "7-2A(2)"), ("moved", "7-2A(2)", "7-2A(3)"), ("moved", "7-2A(3)", "7-2A(4)"),
    ]  # fmt: skip
    assert strays(found) == [
        ("redirected", "7-2A", ["7-2A(1)", "7-2A(3)", "7-2A(4)"]),
        ("redirected", "7-2B", ["7-2A(3)"]),
    ]
    assert "now lands on another provision" in found["citations"][1]["message"]
    assert found["same_in_effect"] and found["exit"] == 0


def test_a_citation_that_was_brought_up_to_date_is_not_listed(amended):
    assert not amended(*INSERTED, "waive § 7-2A(2)", "waive § 7-2A(3)", "through A(3)", "through A(4)")["citations"]


def test_a_removal_breaks_citations_and_the_rest_is_still_told(amended):
    found = amended("  (2) Its roof shall drain onto the owner's land.\n\n  (3)", "  (2)", "<= 12 feet", "<= 12.0 feet")
    assert provisions(found) == [("removed", "7-2A(2)", None), ("moved", "7-2A(3)", "7-2A(2)")]
    assert strays(found) == [("broken", "7-2A", ["7-2A(1)", "7-2A(2)"]), ("redirected", "7-2B", [])]
    assert len(found["unchanged"]) == 5 and found["diagnostics"] and found["exit"] == 1


def test_a_provision_is_followed_to_another_section_and_through_rewording(amended):
    found = amended(
        "B. The Plan Commission may waive § 7-2A(2).\n", "",
        "§ 7-2. Standards.", "D. The Plan Commission may in writing waive § 7-2A(2).\n\n§ 7-2. Standards.",
    )  # fmt: skip
    assert provisions(found) == [("reworded", "7-2B", "7-1D")] and not found["citations"]


def test_a_renumbered_section_is_told_once(ordc, versions):
    done = ordc("diff", *versions("§ 7-2. Standards", "§ 7-3. Standards", "§ 7-2A(2)", "§ 7-3A(2)"))
    assert "§ 7-2 becomes § 7-3." in done.stdout and "§ 7-2A(1) becomes" not in done.stdout
    assert "is reworded in its citations only" in done.stdout
    assert "waive § [-7-2A-] {+7-3A+}(2)" in done.stdout


def test_new_words_over_an_old_rule_are_pointed_out(ordc, versions):
    done = ordc("diff", *versions("be 12 feet tall", "be 14 feet tall"))
    assert "its encoded rules do not change" in done.stdout and "[-12-] {+14+}" in done.stdout


def test_errors_in_the_rules_leave_the_words(amended):
    found = amended("be 12 feet tall", "be 14 feet tall", "height <= 12 feet", "hieght <= 14 feet")
    assert provisions(found) == [("reworded", "7-2A(3)", "7-2A(3)")] and not found["unchanged"]
    assert found["diagnostics"][0]["code"] == "unknown-name" and found["exit"] == 1


@pytest.fixture
def packet(ordc, versions, tmp_path):
    def write(name):
        edits = (
            *INSERTED,
            "sleep in it",
            "sleep in it <script>x</script>\x0b",
            "12 feet",
            "14 feet",
            "Shop | 6",
            "Shop | 8",
        )
        assert ordc("diff", *versions(*edits), "-o", tmp_path / name).exit_code == 0
        return tmp_path / name

    return write


def test_the_word_packet_strikes_and_underlines(packet):
    document = docx.Document(packet("packet.docx"))
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    runs = [run for part in (document, *cells) for paragraph in part.paragraphs for run in paragraph.runs]
    assert [run.text for run in runs if run.font.strike] == ["6", "12", "struck", "(2)", "(3)", "12", "6"]
    assert {"(4)", "14", "8"} <= {run.text for run in runs if run.font.underline}
    assert [cell.text for cell in cells[3:6]] == ["Height standard", "not met (§ 7-2A(3))", "met (§ 7-2A(4))"]


def test_the_page_strikes_and_underlines_and_keeps_text_as_text(packet):
    page = lxml.html.fromstring(packet("packet.html").read_bytes())
    assert page.xpath("//del/text()") == ["6", "12", "struck", "6", "(2)", "(3)", "12"] and not page.xpath("//script")
    assert any("<script>x</script>" in words for words in page.xpath("//ins/text()"))
    assert "height is 14 feet" in page.text_content() and "shall decide" not in page.text_content()


def test_wrong_usage_and_missing_files(ordc, versions, tmp_path):
    old, new = versions()
    assert ordc("diff", old, new, "-o", tmp_path / "packet.pdf").exit_code == 2
    assert ordc("diff", old, new, "--as-of", "2026-01-01").exit_code == 2
    assert "there is no file" in ordc("diff", old, tmp_path / "absent.ord").stderr


def test_a_faulty_citation_that_now_resolves_by_accident_is_listed(ordc, versions):
    old, new = versions(*INSERTED, "waive § 7-2A(2)", "waive § 7-2A(4)")
    old.write_text(old.read_text("utf-8").replace("waive § 7-2A(2)", "waive § 7-2A(4)"), "utf-8")
    done = ordc("diff", old, new)
    assert done.exit_code == 0 and "and now lands on § 7-2A(4), perhaps by accident" in " ".join(done.stdout.split())


def test_a_file_saved_by_windows_is_the_same_source(ordc, versions):
    old, new = versions()
    new.write_bytes(old.read_text("utf-8").replace("\n", "\r\n").replace("owner's", "owner’s").encode("cp1252"))
    assert ordc("diff", old, new).stdout == "No words change. It is proved that no outcome changes for any site.\n"


def test_a_run_of_renumbered_sections_is_one_line_and_is_not_printed_whole(ordc, tmp_path):
    topics = ["Dogs", "Cats", "Hens", "Bees", "Goats"]
    for name, titles in (("old", topics), ("new", [topics[0], "Ducks", *topics[1:]])):
        sections = (f"§ 1-{at}. {title}.\n\n{title} shall be fenced in.\n\n" for at, title in enumerate(titles, 1))
        (tmp_path / f"{name}.ord").write_text("ordinance: Pets\n  id: pets\n\n" + "".join(sections), encoding="utf-8")
    done = ordc("diff", tmp_path / "old.ord", tmp_path / "new.ord", "-o", tmp_path / "packet.html")
    assert "§ 1-2 through § 1-5 become § 1-3 through § 1-6." in done.stdout and "becomes" not in done.stdout
    page = lxml.html.fromstring((tmp_path / "packet.html").read_bytes()).text_content()
    assert "Ducks shall be" in page and "Goats." in page and "Goats shall be" not in page
