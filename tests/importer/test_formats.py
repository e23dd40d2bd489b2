import zlib

import pytest

from ordc.base.diagnostics import SourceError
from ordc.text.importer.formats.word import package
from support.documents import archive, docx, paragraph, pdf, run, table


def set_aside(result):
    return [(aside.reason, aside.text) for aside in result.set_aside]


def test_word_automatic_numbering(addresses):
    items = [paragraph("Words.", level) for level in (1, 2, 3, 3, 2, 1, 2, 2)]
    body = [paragraph("Dogs", style="Sec"), *items, paragraph("Cats", style="H"), paragraph("Words.", 1)]
    body += [paragraph("Fish", 0, list_id=2), paragraph("Birds", 0, list_id=2)]
    assert addresses(docx(*body), "code.docx") == (
        "4-1 4-1A 4-1A(1) 4-1A(1)(i) 4-1A(1)(ii) 4-1A(2) 4-1B 4-1B(1) 4-1B(2) 4-2 4-2A 4-10 4-11"
    )


def test_word_tracked_changes_are_accepted_and_deletions_listed(imported):
    def deleted(text):
        return f"<w:del><w:r><w:delText>{text}</w:delText></w:r></w:del>"

    fee = run("The fee is ") + deleted("$5") + f"<w:ins>{run('$9')}</w:ins>" + run(" or so", "<w:strike/>") + run(".")
    body = [paragraph("Fees", style="H"), paragraph(deleted("Old rule."), 1, mark="<w:del/>"), paragraph(fee, 1)]
    result = imported(docx(*body), "code.docx")
    assert [(each.address, each.text) for each in result.document.provisions] == [
        ("4-1", "Fees"),
        ("4-1A", "The fee is $9."),
    ]
    assert set_aside(result) == [
        ("tracked deletions", "Old rule."),
        ("tracked deletions", "$5"),
        ("struck out", "or so"),
    ]
    assert "4 tracked changes" in result.guesses[0].message


def test_word_tables_footnotes_links_and_margins(imported):
    link = f"<w:hyperlink>{run('§ 4-1')}</w:hyperlink>" + '<w:r><w:footnoteReference w:id="7"/></w:r>'
    field = "<w:r><w:instrText>PAGEREF x</w:instrText></w:r>"
    body = [paragraph("4-1 Fees 1", style="T"), paragraph("Fees", style="H"), paragraph(run("See ") + link + field)]
    body += [table(["Use", "Fee"], ["Shed", "$5"]), table(["(a)", "Pay."], ["(b)", "Wait."])]
    notes = f'<w:footnote w:id="7">{paragraph("As amended.")}</w:footnote>'
    result = imported(docx(*body, footnotes=notes, header1=paragraph("Elm Code")), "code.docx")
    assert [each.text for each in result.document.provisions] == [
        "Fees See § 4-1¹ ¹ As amended. | Use  | Fee | | Shed | $5  |",
        "Pay.",
        "Wait.",
    ]
    assert set_aside(result) == [("page headers and footers", "Elm Code"), ("table of contents", "4-1 Fees 1")]
    assert result.unit == "paragraph"


def test_html(imported):
    result = imported(
        """<html><head><title>x</title><script>var a</script></head><body><nav><a>Parks</a></nav>
        <h2><span class="n">&sect; 3-1</span><span class="t">Sheds.</span></h2>
        <ol type="A"><li><p>Up to 9 ft<sup>2</sup>, <del>not</del> <b>pain</b>ted.
          <ol style="list-style-type: lower-roman"><li>Red.<li>Blue.</ol>
        <li>Fees:<table><tr><th rowspan=2>Use<th colspan=2>Fee<tr><th>New<th>Old<tr><td>Shed<td>$5<td>$2</table>
        </ol></body></html>""",
        "page.html",
    )
    assert {each.address: each.text for each in result.document.provisions} == {
        "3-1": "Sheds.",
        "3-1A": "Up to 9 ft², painted.",
        "3-1A.i": "Red.",
        "3-1A.ii": "Blue.",
        "3-1B": "Fees: | Use  | Fee |     | |      | New | Old | | Shed | $5  | $2  |",
    }
    assert set_aside(result) == [("page menus", "Parks"), ("struck out", "not")]
    assert result.origin(result.document.by_address["3-1B"].marker.number) == 5


def test_markdown(words):
    text = (
        "---\ntitle: x\n---\n## 13.01 Sheds {#sheds}\n\n1. _(a)_ See [Section 13.02][s] and\n**B(1)[2](a)** ~~now~~.\n"
        "2. _(b)_ Fees:\n\n    | Use | Fee |\n    |---|---|\n    | Shed | $5 | each |\n\n"
        "## 13.02 Lists\n\n1. One.\n1. Two.\n\n[s]: #lists\n"
    )
    assert words(text, "code.md") == {
        "13.01": "Sheds",
        "13.01(a)": "See Section 13.02 and B(1)[2](a) .",
        "13.01(b)": "Fees: | Use | Fee | | Shed | $5 | each |",
        "13.02": "Lists",
        "13.02.1": "One.",
        "13.02.2": "Two.",
    }


def test_pdf_furniture_wraps_tables_and_strike_outs(imported):
    first = [
        (72, 700, "Section 1. Kites."),
        (72, 688, "(a) The fee is $50 $90."),
        "162 691 m 180 691 l S",
        (72, 676, "(b) A kite shall keep clear of every wire and roof by at least three"),
    ]
    second = [(72, 700, "(3) feet."), (72, 688, "(c) Heights:")]
    second += [
        (72 + 150 * at, 670 - 12 * n, cell)
        for n, row in enumerate(["Zone Day Dusk", "Park 90 30"])
        for at, cell in enumerate(row.split())
    ]
    pages = [first, second, [(72, 700, "Section 2. Drones."), (72, 688, "None may fly.")]]
    result = imported(pdf(*([(72, 40, f"Bill 7, page {n}"), *page] for n, page in enumerate(pages, 1))), "bill.pdf")
    assert {each.address: each.text for each in result.document.provisions} == {
        "1": "Kites.",
        "1(a)": "The fee is $90.",
        "1(b)": "A kite shall keep clear of every wire and roof by at least three (3) feet.",
        "1(c)": "Heights: | Zone | Day | Dusk | | Park | 90  | 30   |",
        "2": "Drones. None may fly.",
    }
    assert ("struck out", "$50") in set_aside(result)
    assert (result.unit, result.origin(result.document.by_address["2"].marker.number)) == ("page", 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(imported, encoding, line_end):
    text = "§ 1-1. Cafés.\n\n(a) The “fee” is due—now.\n(b) Pay.\n"
    clean, saved = imported(text), imported(text.replace("\n", line_end).encode(encoding))
    assert (saved.text, saved.origins) == (clean.text, clean.origins)


PASSWORD = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
PICTURE = "600 0 0 780 0 0 cm BI /W 1/H 1/BPC 8/CS/G ID x EI"
REFUSED = {
    "empty.txt": (b" \n", "no-text"),
    "binary.txt": (bytes(range(256)), "not-text"),
    "scan.pdf": (pdf([PICTURE, (9, 9, "Stamped 5")]), "no-text"),
    "photo.png": (b"\x89PNG\r\n", "no-text"),
    "cut.pdf": (b"%PDF-1.4\n1 0 obj", "corrupt-file"),
    "text.pdf": (b"Not found", "corrupt-file"),
    "locked.pdf": (pdf([(9, 9, "Words")], trailer=PASSWORD), "encrypted-file"),
    "cut.docx": (docx(paragraph("Words."))[:200], "corrupt-file"),
    "bad-xml.docx": (docx("<w:p>"), "corrupt-file"),
    "entities.docx": (archive(**{"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "corrupt-file"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted-file"),
    "old.doc": (b"\xd0\xcf\x11\xe0\0", "unsupported-file"),
    "rich.rtf": (b"{\\rtf1 Words}", "unsupported-file"),
    "other.zip": (archive(a="b"), "unsupported-file"),
    "deep.docx": (docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "too-deep"),
    "deep.html": (b"<div>" * 5000 + b"Words", "too-deep"),
    "deep.md": (b">" * 5000 + b" Words", "too-deep"),
    "deep.txt": (b"Section 1. Deep.\n" + b"(a)(1)" * 5000 + b" Words.", "too-deep"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_file_and_a_way_out(imported, name):
    content, code = REFUSED[name]
    with pytest.raises(SourceError) as refusal:
        imported(content, name)
    (found,) = refusal.value.diagnostics
    assert (found.code, name in found.message, bool(found.help)) == (code, True, True)


def test_a_zip_that_unpacks_past_the_limit_is_refused(imported, monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(SourceError, match="unpacks to more than the limit of 1 MB"):
        imported(docx(" " * 2**21), "bomb.docx")


def test_a_pdf_that_unpacks_past_the_limit_is_refused(imported, monkeypatch):
    monkeypatch.setattr("ordc.text.importer.formats.pdf.MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(SourceError, match="unpacks to more than the limit of 1 MB"):
        imported(b"%PDF-1.4\n1 0 obj<</Filter/FlateDecode>>stream\n" + zlib.compress(b" " * 2**21), "bomb.pdf")
