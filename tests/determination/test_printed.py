"""One printout says the same in Word, HTML and Markdown."""

import struct
import subprocess
import sys
from io import BytesIO

import docx
import lxml.html
import pytest

from ordc.outputs.printed import written
from ordc.outputs.printed.markdown import read_markdown
from ordc.outputs.printed.model import BULLET, HEADINGS, PageBreak, Paragraph, Printout, Run, paragraph, table
from ordc.outputs.printed.pictures import read_picture

AWKWARD = ["<b>&amp;</b> | *a* _b_", "1. one", "- two", "# three #", "[a](b) \\", "</style><script>"]
BLOCKS = [
    paragraph("Heading", HEADINGS[1]),
    *map(paragraph, AWKWARD),
    Paragraph(
        [Run("outer "), Run("bold ", bold=True), Run("link", link="https://example.org/a?b=1&c")], depth=1, marker="3."
    ),
    Paragraph([Run("inner\nline")], depth=2, marker=BULLET),
    PageBreak(),
    table([["One", "Two"], [AWKWARD[0]]]),
]
PRINTOUT = Printout("Title", BLOCKS, header=AWKWARD[-1], footer="Ours")


def test_markdown_reads_back():
    def texts(blocks):
        cells = [cell for row in blocks[-1].rows for cell in row]
        return [(each.text, each.marker, each.depth) for each in [*blocks[:-2], *cells]]

    assert texts(read_markdown(written(PRINTOUT, ".md"), None)) == texts(BLOCKS)


def test_the_page_keeps_text_as_text_and_nests_its_lists():
    page = lxml.html.fromstring(written(PRINTOUT, ".html"))
    assert [each.text_content() for each in page.xpath("//main/p")] == AWKWARD and not page.xpath("//script")
    assert page.xpath("//ol[@start='3']/li/ul/li/text()")[0] == "inner"


def test_word_has_its_words_links_header_and_page_numbers():
    file = docx.Document(BytesIO(written(PRINTOUT, ".docx")))
    assert [each.text for each in file.paragraphs[1:7]] == AWKWARD and file.paragraphs[0].style.name == "Heading 1"
    assert file.paragraphs[7].hyperlinks[0].url == "https://example.org/a?b=1&c"
    section = file.sections[0]
    assert section.header.paragraphs[0].text == AWKWARD[-1] and "NUMPAGES" in section.footer._element.xml


JPEG = b"\xff\xd8\xff\xe0" + struct.pack(">H5sHBHHH", 16, b"JFIF", 257, 1, 300, 300, 0) + b"\xff\xc0"
JPEG += struct.pack(">HBHH", 17, 8, 150, 600)


@pytest.mark.parametrize(("data", "size"), [(JPEG, (2, 0.5)), (JPEG[:-3], None), (b"\x89PNG", None), (b"GIF89a", None)])
def test_a_pictures_size(data, size):
    picture = read_picture(data)
    assert (picture and (picture.width, picture.height)) == size


def test_writing_needs_no_xml_library():
    script = "import sys, ordc.outputs.report.writing, ordc.outputs.corrections.listing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"lxml", "docx"} & set(loaded)
