"""Small Word and PDF files, built from their parts."""

import io
import zipfile

PACKAGE = "http://schemas.openxmlformats.org/package/2006"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACE = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    f'xmlns:m="{OFFICE}/math" xmlns:r="{OFFICE}/relationships"'
)
LEVELS = [("decimal", "§ 4-%1."), ("upperLetter", "%2."), ("decimal", "(%3)"), ("lowerRoman", "(%4)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    + '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    + '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="10"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="H"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    '<w:style w:styleId="Sec"><w:name w:val="Section"/><w:basedOn w:val="H"/></w:style>'
    '<w:style w:styleId="T"><w:name w:val="toc 1"/></w:style>'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, level=None, style=None, list_id=1, mark=""):
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    if level is not None:
        properties += f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return f"<w:p><w:pPr>{properties}<w:rPr>{mark}</w:rPr></w:pPr>{content if '<' in content else run(content)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def archive(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return buffer.getvalue()


def relationships(**targets):
    links = (
        f'<Relationship Id="{kind}" Type="{OFFICE}/relationships/{kind}" Target="{to}"/>'
        for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(links)}</Relationships>'


def docx(*body, numbering=NUMBERING, styles=STYLES, chunk=None, **parts):
    """`chunk` is the name and content of a file that `<w:altChunk r:id="aFChunk"/>` prints."""
    parts |= {"numbering": numbering, "styles": styles}
    links = {name: f"{name}.xml" for name in parts} | ({"aFChunk": chunk[0]} if chunk else {})
    parts["document"] = f"<w:body>{''.join(body)}</w:body>"
    files = {f"word/{name}.xml": f"<w:{name} {NAMESPACE}>{xml}</w:{name}>" for name, xml in parts.items()}
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    files["[Content_Types].xml"] = (
        f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>'
    )
    files["_rels/.rels"] = relationships(officeDocument="word/document.xml")
    files["word/_rels/document.xml.rels"] = relationships(**links)
    return archive(**files, **({f"word/{chunk[0]}": chunk[1]} if chunk else {}))


def pdf(*pages, trailer=""):
    """Each page is a list of (x, y, words), or of raw drawing commands."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for page in pages:
        stream = "\n".join(
            item if isinstance(item, str) else f"BT/F 10 Tf {item[0]} {item[1]} Td<{item[2].encode().hex()}>Tj ET"
            for item in page
        )
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    kids = " ".join(f"{number} 0 R" for number in range(4, len(objects), 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()
