"""The text is what Word or a browser would print."""

import re
import shutil
import subprocess
import unicodedata

import pytest

from ordc.text.importer import report
from ordc.text.importer.blocks import Ledger
from ordc.text.importer.formats import read_blocks
from support.documents import docx, paragraph, pdf, run

HEADING = paragraph("§ 1-1. Gates.")
STYLES = (
    '<w:style w:type="character" w:styleId="Cut"><w:name w:val="Cut"/><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:type="character" w:styleId="Gone"><w:name w:val="Gone"/><w:basedOn w:val="Cut"/></w:style>'
    '<w:style w:type="character" w:styleId="Up"><w:name w:val="Up"/>'
    '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Aside"><w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Old"><w:name w:val="Old"/><w:rPr><w:strike/></w:rPr></w:style>'
)


def numbering(*levels):
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate(levels)
    )
    used = '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    return f'<w:abstractNum w:abstractNumId="0">{defined}</w:abstractNum>{used}'


def styled(text, style):
    return run(text, f'<w:rStyle w:val="{style}"/>')


def field(code, result=""):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    stored = mark("separate") + run(result) if result else ""
    return f'{mark("begin")}<w:r><w:instrText xml:space="preserve">{code}</w:instrText></w:r>{stored}{mark("end")}'


def math(**parts):
    def within(content):
        return content if "<" in content else f"<m:r><m:t>{content}</m:t></m:r>"

    return "".join(f"<m:{name}>{within(content)}</m:{name}>" for name, content in parts.items())


def cells(data, suffix):
    return [block.cells for block in read_blocks(data, suffix, Ledger("file", lambda share: None))]


def lines(data, suffix):
    return [" ".join(block.text.split()) for block in read_blocks(data, suffix, Ledger("file", lambda share: None))]


CHOICES = "http://schemas.openxmlformats.org/markup-compatibility/2006"
HALF = math(f=math(num="1", den="2"))
WORD = {
    "inherited strike": (run("Pay ") + styled("$4", "Gone") + run("$6."), "Pay $6."),
    "strike turned off": (run("Pay.", '<w:rStyle w:val="Cut"/><w:strike w:val="0"/>'), "Pay."),
    "raised by style": (run("4") + styled("2", "Up") + run(" feet"), "4² feet"),
    "raised by position": (run("4") + run("2", '<w:position w:val="6"/>') + run(" feet"), "4² feet"),
    "a whole line moved": (run("4", '<w:position w:val="6"/>') + run("2", '<w:position w:val="6"/>'), "42"),
    "mixed number": (run("Lots of 2") + math(oMath=HALF) + run(" acres"), "Lots of 2 1/2 acres"),
    "fraction as factor": (math(oMath=HALF + "<m:r><m:t>h</m:t></m:r>"), "(1/2)h"),
    "sum above the line": (math(oMath=math(f=math(num="a+b", den="2c"))), "(a+b)/(2c)"),
    "power and root": (math(oMath=math(sSup=math(e="10", sup="3"), rad=math(e="A"))), "10³√(A)"),
    "symbol font": (run("Slope ") + run("\uf0b3", '<w:rFonts w:ascii="Symbol"/>') + run(" 4"), "Slope ≥ 4"),
    "letter in symbol font": (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"),
    "stored result": (run("See ") + field("REF a", "§ 1-2"), "See § 1-2"),
    "automatic number": (field(r"AUTONUM \* ROMAN") + run("Pay."), "I. Pay."),
    "sequence": (run("Table ") + field("SEQ T", "1") + run(", Table ") + field("SEQ T"), "Table 1, Table 2"),
    "raised capital": (run("25") + styled("A", "Up") + run(" feet"), "25^A feet"),
    "power of a sum": (math(oMath=math(sSup=math(e="a+b", sup="2"))), "(a+b)²"),
    "figure after a fraction": (math(oMath=HALF) + run("0"), "1/2 0"),
    "capitals": (run("Zone ") + run("b", "<w:caps/>"), "Zone B"),
    "symbol font beyond ascii": (run("at £", '<w:rFonts w:ascii="Arial" w:hAnsi="Symbol"/>'), "at ≤"),
    "font from wordperfect": (run("'", '<w:rFonts w:ascii="WP TypographicSymbols"/>') + run(" 4"), "§ 4"),
    "no symbol font": (run("Pay.", '<w:rFonts w:ascii="Symbola"/>'), "Pay."),
    "fallback for a new element": (
        f'<c:AlternateContent xmlns:c="{CHOICES}"><c:Choice Requires="w16se"/><c:Fallback>{run("≤")}</c:Fallback>'
        "</c:AlternateContent>",
        "≤",
    ),
    "equation field": (run("Lots of ") + field(r"EQ \f(3,4)") + run(" acre"), "Lots of 3/4 acre"),
}


@pytest.mark.parametrize("case", WORD)
def test_word(case):
    content, printed = WORD[case]
    assert lines(docx(paragraph(content), styles=STYLES), ".docx") == [printed]


def test_word_strikes_that_cancel_and_skipped_cells():
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Day", "Night"))
    grid = f'<w:tbl><w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>{cells}</w:tr><w:tr>{cells * 2}</w:tr></w:tbl>'
    data = docx(paragraph(run("Old. ") + styled("New.", "Cut"), style="Old"), grid, styles=STYLES)
    first, head, _ = read_blocks(data, ".docx", Ledger("file", lambda share: None))
    assert (first.text, head.cells) == ("New.", ("", "Day", "Night"))


def test_a_merged_cell_holds_in_every_place_that_it_covers():
    def cell(text, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"

    rows = [
        cell("Zone") + cell("Yards", '<w:gridSpan w:val="2"/>'),
        cell("A") + cell("25", '<w:vMerge w:val="restart"/>') + cell("5"),
        cell("B") + cell("99", "<w:vMerge/>") + cell("6"),
        cell("C") + cell("8", '<w:gridSpan w:val="2"/>'),
    ]
    word = docx(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>")
    page = b"<table><tr><td>Zone<td colspan=2>Yards<tr><td>A<td rowspan=2>25<td>5<tr><td>B<td>6<tr><td>C<td colspan=2>8"
    wanted = [("Zone", "Yards", ""), ("A", "25", "5"), ("B", "25", "6"), ("C", "8", "8")]
    assert cells(word, ".docx") == cells(page, ".html") == wanted


def test_notes_have_the_marks_that_word_counts(imported):
    def mark(kind, number):
        return f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'

    def notes(kind, *texts):
        return "".join(f'<w:{kind} w:id="{at}">{paragraph(text)}</w:{kind}>' for at, text in enumerate(texts))

    words = run("6") + mark("footnote", 0) + run(" or 7") + mark("endnote", 0) + f"<w:del>{mark('footnote', 1)}</w:del>"
    settings = '<w:sectPr><w:footnotePr><w:numFmt w:val="lowerLetter"/></w:footnotePr></w:sectPr>'
    parts = {"footnotes": notes("footnote", "Net.", "Old."), "endnotes": notes("endnote", "Gross.")}
    result = imported(docx(HEADING, paragraph(words), settings, **parts), "code.docx")
    assert result.document.provisions[0].text == "Gates. 6ᵃ or 7ⁱ ᵃ Net. ⁱ Gross."
    assert [(aside.line, aside.text) for aside in result.set_aside] == [(2, "Old.")]


@pytest.mark.parametrize(
    "chunk",
    [
        ("part.docx", docx(paragraph("(b) Shut it."))),
        ("part.htm", "<p>(b) Shut <s>or lock </s>it.</p>"),
        ("part.mht", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>(b) Shut it.</p>"),
    ],
    ids=lambda chunk: chunk[0],
)
def test_embedded_parts(words, chunk):
    data = docx(HEADING, paragraph("(a) Open it."), '<w:altChunk r:id="aFChunk"/>', chunk=chunk)
    assert words(data, "code.docx")["1-1(b)"] == "Shut it."


NOTE = '<w:r><w:footnoteReference w:id="{}"/></w:r>'
UNREAD = {
    "object.docx": docx(HEADING, paragraph(run("The rate is ") + "<w:r><w:object/></w:r>")),
    "symbol.docx": docx(HEADING, paragraph('<w:r><w:sym w:font="Webdings" w:char="F0A3"/></w:r>')),
    "field.docx": docx(HEADING, paragraph(run("See ") + field("REF gone"))),
    "rich.docx": docx(HEADING, '<w:altChunk r:id="aFChunk"/>', chunk=("part.rtf", r"{\rtf1 Words}")),
    "notes.docx": docx(
        HEADING, paragraph(NOTE.format(0)), footnotes=f'<w:footnote w:id="0">{paragraph(NOTE.format(1))}</w:footnote>'
    ),
    "frame.html": '<p>§ 1-1. Gates.<iframe src="fees.html"></iframe>',
    "list.html": '<p>§ 1-1. Gates.<ol style="list-style:lower-greek"><li>Shut it.</ol>',
    "private.txt": "§ 1-1. Gates.\nHeight \uf0a3 4 feet.",
    "picture.html": '<p>§ 1-1. Gates.<p>Fees: <img src="fees.png">',
    "picture.md": "# § 1-1. Gates.\n\nFees: ![](fees.png)",
}


@pytest.mark.parametrize("name", UNREAD)
def test_what_cannot_be_read_is_listed_and_nothing_is_claimed(imported, name):
    result = imported(UNREAD[name], name)
    account = "\n".join(report.as_text(result))
    assert (len(result.unread), "Not read" in account, "No word was lost" in account) == (1, True, False)


PAGES = {
    "class": ("p > .x{text-decoration:line-through}", "<p>Pay <i class=x>$4</i>$6.", ["Pay $6."]),
    "specificity": ("#a{display:inline} .x{display:none}", "<p><i id=a class=x>Pay.</i><i class=x>No.</i>", ["Pay."]),
    "important": (".x{display:none !important}", "<p>Pay.<i class=x style='display:inline'>No.</i>", ["Pay."]),
    "narrow screens": ("@media (max-width:9px){p{display:none}}", "<p>Pay.", ["Pay."]),
    "raised": (".u{vertical-align:super}", "<p>4<span class=u>2</span> feet", ["4² feet"]),
    "sheet not saved": ("", "<p>A permit<span class=super>2</span>", ["A permit²"]),
    "nested lists": (
        "ol ol{list-style:lower-roman}",
        "<ol><li>A<ol start=2><li>B</ol><li>C</ol>",
        ["1. A", "ii. B", "2. C"],
    ),
    "counters": (
        'ol{list-style:none;counter-reset:n}li{counter-increment:n}li:before{content:"(" counter(n,lower-latin) ") "}',
        "<ol><li>One<li><p>Two</ol><ol><li>Again</ol>",
        ["(a) One", "(b) Two", "(a) Again"],
    ),
    "not to be seen": (".a{opacity:0}.b{font-size:0}", "<p>Pay<i class=a> 4</i><i class=b> 5</i>.", ["Pay."]),
    "seen again": ("", "<p style='visibility:hidden'>No. <b style='visibility:visible'>Pay.</b>", ["Pay."]),
    "variable": (":root{--cut:line-through}i{text-decoration:var(--cut)}", "<p>Pay <i>4</i>5", ["Pay 5"]),
    "nested rule": ("@media (min-width:1px){p{color:red;i{display:none}}}", "<p>Pay <i>4</i>5", ["Pay 5"]),
    "screen only": ("@media screen{i{text-decoration:line-through}b{display:none}}", "<p><i>4</i><b>5</b>", ["5"]),
    "boxes": ("i{display:inline-block}div{display:flex}", "<p><i>10</i>15<div><b>2</b><b>3</b>", ["10 15", "2 3"]),
    "drawn fraction": ("i{display:inline-block}b{display:block}", "<p>2<i><b>1</b><b>2</b></i> acres", ["2 1/2 acres"]),
    "latex": ("", r"<p>Lots of \(\frac{1}{2}\) acre", ["Lots of 1/2 acre"]),
    "typed markers": (
        "",
        "<ol><li>(a) One<li>(c) Two</ol><ol><li>A. Smith<li>Jo</ol>",
        ["(a) One", "(c) Two", "1. A. Smith", "2. Jo"],
    ),
    "folded law": ("div{display:none}", f"<div>{'Pay. ' * 200}</div>" * 3, [" ".join(["Pay."] * 200)] * 3),
    "hidden item": ("", "<ol><li hidden>Old<li>New</ol>", ["1. New"]),
    "mathml": ("", "<p><math><msqrt><mi>A</mi></msqrt><mo>+</mo><msup><mn>2</mn><mn>3</mn></msup></math>", ["√(A)+2³"]),
    "paragraphs left open": ("", "<p>One" * 500, ["One"] * 500),
}


@pytest.mark.parametrize("case", PAGES)
def test_pages(case):
    sheet, body, printed = PAGES[case]
    assert lines(f"<html><head><style>{sheet}</style>{body}".encode(), ".html") == printed


def test_a_sheet_saved_with_the_page_and_its_declared_charset(words, tmp_path):
    (tmp_path / "look.css").write_text(".c{display:none}")
    page = '<meta charset="iso-8859-2"><link rel=stylesheet href="look.css"><p>§ 1. Łęka.<p>Pay<b class=c> not</b>.'
    assert words(page.encode("iso-8859-2"), "page.html") == {"1": "Łęka. Pay."}


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Pay 2*3*4 or A*B*C, *now*.", "Pay 2*3*4 or A*B*C, now."),
        (
            r"Use $$V = P \times A \over 12$$ or $\frac{1}{2}$, not $5 or $6.",
            "Use V = (P × A)/12 or 1/2, not $5 or $6.",
        ),
        ("<style>.x{display:none}</style>\n\nPay <b class=x>4</b> if a<b and c>d.", "Pay if a<b and c>d."),
        ('Pay <span style="text-decoration:line-through">4</span>6<sup>1</sup>.', "Pay 6¹."),
    ],
)
def test_markdown(typed, printed):
    assert lines(typed.encode(), ".md") == [printed]


PAY = (72, 700, "Pay no more than 45 dollars for each gate.")
PDFS = {
    "raised": ([(72, 700, "Store 10"), "BT/F 7 Tf 120 704 Td(3)Tj ET", (124.2, 700, " tons.")], "Store 10³ tons."),
    "raised letter": (["BT/F 10 Tf 72 700 Td(Store 25)Tj/F 7 Tf 4 Ts(a)Tj ET"], "Store 25ᵃ"),
    "two strokes in one path": (
        [PAY, "96 703 m 108 703 l 174 703 m 180 703 l S"],
        "Pay more than 5 dollars for each gate.",
    ),
    "double stroke": ([PAY, "174 702 m 180 702 l 174 704 m 180 704 l S"], PAY[2].replace("4", "")),
    "underline": ([PAY, "174 698.5 m 180 698.5 l S"], PAY[2]),
    "invisible": ([PAY, "BT 3 Tr/F 10 Tf 72 680 Td(Draft.)Tj ET"], PAY[2]),
    "watermark": ([PAY, "BT/F 80 Tf .7 .7 -.7 .7 150 300 Tm(DRAFT)Tj ET"], PAY[2]),
    "sideways": (["0 1 -1 0 792 0 cm", PAY, "174 703 m 180 703 l S"], PAY[2].replace("4", "")),
    "fraction": ([(72, 700, "Lots of"), (120, 706, "1"), (120, 693, "2"), "119 703 m 127 703 l S"], "Lots of 1/2"),
}


@pytest.mark.parametrize("case", PDFS)
def test_pdf(case):
    page, printed = PDFS[case]
    assert unicodedata.normalize("NFKC" if case == "fraction" else "NFC", " ".join(lines(pdf(page), ".pdf"))) == printed


def test_a_pdf_s_figures_stay_in_their_columns():
    rows = [("", "Front", "Side"), ("A", "25", "10"), ("B", "", "5")]
    page = [(72 + 150 * x, 700 - 14 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row) if text]
    assert cells(pdf([(72, 730, "The yards of every lot in the town shall be as follows:"), *page]), ".pdf")[1:] == rows


def test_a_row_s_label_that_wraps_stays_in_its_cell():
    rows = [("Use", "Front", "Side"), ("Sheds and",), ("barns", "25", "10"), ("Pools or", "15", "5"), ("ponds",)]
    page = [(72 + 150 * x, 700 - 14 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    found = cells(pdf([(72, 730, "The yards of every lot in the town shall be as follows:"), *page]), ".pdf")
    assert found[2:] == [("Sheds and barns", "25", "10"), ("Pools or ponds", "15", "5")]


def test_a_pdf_s_contents_heads_and_justified_lines_are_told_from_its_law(imported):
    def head(number):
        return [(72, 760, "Elm Town Code"), (430, 760, "Adopted May 4, 2019"), (300, 40, str(number))]

    titles = ["Kites and their strings", "Drones over the park", "Balloons on a tether", "Gliders", "Rockets", "Fees"]
    entries = [
        line for at, title in enumerate(titles, 1) for line in (f"Section {at}. {title[:9]}", f"{title[9:]}{at + 1}")
    ]
    pages = [[*head(1), *((72, 720 - 14 * at, line) for at, line in enumerate(["TABLE OF CONTENTS", *entries]))]]
    for at, title in enumerate(titles, 1):
        words = [
            "The owner shall keep it low",
            "whatever     the     wind",
            f"may     do     to     {title.split()[0]}.",
        ]
        pages.append(
            [*head(at + 1), *((72, 720 - 14 * y, line) for y, line in enumerate([f"Section {at}. {title}.", *words]))]
        )
    provisions = imported(pdf(*pages), "code.pdf").document.provisions
    assert [each.text for each in provisions] == [
        f"{title}. The owner shall keep it low whatever the wind may do to {title.split()[0]}." for title in titles
    ]


def test_a_stroke_within_a_form_of_a_pdf():
    stroke = "0 3 m 6 3 l S"
    form = f"9 0 obj\n<</Subtype/Form/BBox[0 0 9 9]/Length {len(stroke)}>>stream\n{stroke}\nendstream\nendobj\ntrailer"
    data = pdf([PAY, "1 0 0 1 174 700 cm/X Do"]).replace(b"/Font<<", b"/XObject<</X 9 0 R>>/Font<<")
    assert lines(data.replace(b"trailer", form.encode()), ".pdf") == [PAY[2].replace("4", "")]


def test_a_reviewer_s_marks_on_a_pdf(imported):
    marks = b"/Annots[<</Subtype/StrikeOut/QuadPoints[174 709 180 709 174 697 180 697]>>"
    marks += b"<</Subtype/FreeText/Contents(Sheds too)>>]/Contents"
    result = imported(pdf([PAY]).replace(b"/Contents", marks), "code.pdf")
    assert "than 5 dollars" in result.text
    assert "Sheds too" in result.unread[0].message


def test_places_are_the_lines_that_an_editor_counts(imported):
    result = imported("§ 1. Gates.\u2028(a) Open it.\n(b) Shut it.")
    assert [result.origin(each.marker.number) for each in result.document.provisions] == [1, 1, 2]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_against_libreoffice(tmp_path):
    """Its rendering is read back as a PDF, so strokes and raised digits are seen as they are drawn."""
    levels = numbering(("cardinalText", "Part %1."), ("upperLetter", "%2."), ("ordinal", "%3"), ("lowerRoman", "(%4)"))
    cases = (
        "inherited strike",
        "strike turned off",
        "raised by style",
        "raised by position",
        "capitals",
        "no symbol font",
    )
    body = [paragraph("Words.", level) for level in (0, 1, 2, 2, 3, 3, 1, 0, 1)]
    body += [paragraph(WORD[case][0]) for case in cases]
    body += [paragraph("Ask counsel.", style="Aside"), paragraph("Wire is allowed.", style="Old"), paragraph("End.")]
    files = {
        "word.docx": docx(*body, numbering=levels, styles=STYLES),
        "page.html": b"<html><head><style>.x{text-decoration:line-through}</style></head><body><p>&nbsp;</p>"
        b"<ol type=A start=3>"
        b"<li>Pay <span class=x>$4</span>$6.<ol type=i><li>Keep 10<sup>3</sup> gallons.<li>Wait.</ol><li>End.</ol>",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "pdf",
    ]
    subprocess.run([*command, *files], cwd=tmp_path, check=True, capture_output=True, timeout=300)

    def characters(found):
        return re.sub(r"\s", "", unicodedata.normalize("NFC", "".join(found)))

    for name, data in files.items():
        rendered = (tmp_path / name).with_suffix(".pdf").read_bytes()
        assert characters(lines(data, (tmp_path / name).suffix)) == characters(lines(rendered, ".pdf"))
