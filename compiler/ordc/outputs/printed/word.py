"""A printout as a Word file, which is a zip archive of XML."""

from __future__ import annotations

import re
import zipfile
from html import escape
from io import BytesIO
from typing import assert_never

from ordc.base.words import printable
from ordc.outputs.printed.model import (
    BODY,
    BULLET,
    Block,
    PageBreak,
    Paragraph,
    Printout,
    Run,
    Style,
    Table,
    column_widths,
)
from ordc.outputs.printed.pictures import Picture

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONSHIP = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONSHIP}"'
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_TWIPS, _EMUS = 1440, 914400
"""Word's two units, to the inch."""
_STEP = 0.3
_BLUE = '<w:color w:val="0B4A9E"/><w:u w:val="single"/>'
_MARKS = {"kept": "", "struck": '<w:strike/><w:color w:val="A01C1C"/>', "inserted": _BLUE}
_BREAKS = {"\n": "<w:br/>", "\t": "<w:tab/>"}
_BULLETS = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/>'
    f'<w:lvlText w:val="{BULLET}"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
_GRID = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:color="888888"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
_MARGINAL = Style("Footer", scale=0.8, after=0)


def as_docx(printout: Printout) -> bytes:
    writer = _Writer(printout)
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        # With no time in it, the same document gives the same bytes.
        for name, part in writer.parts().items():
            data = part if isinstance(part, bytes) else (_DECLARATION + part).encode()
            file.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _text(text: str) -> str:
    return escape(printable(text))


def _style_id(style: Style) -> str:
    return re.sub(r"\W", "", style.name)


def _part(root: str, content: str) -> str:
    return f"<w:{root} {_NAMESPACES}>{content}</w:{root}>"


def _relationships(targets: list[tuple[str, str]]) -> str:
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{kind}" Target="{_text(target)}"'
        + ' TargetMode="External"' * kind.endswith("hyperlink")
        + "/>"
        for number, (kind, target) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{entries}</Relationships>'


class _Writer:
    def __init__(self, printout: Printout) -> None:
        self._printout = printout
        self._styles = {BODY.name: BODY}
        self._related: list[tuple[str, str]] = []
        self._media: dict[str, bytes] = {}
        self._bookmarks = 0

    def parts(self) -> dict[str, str | bytes]:
        printout = self._printout
        body = "".join(map(self._block, printout.blocks))
        header = self._paragraph(Paragraph([Run(printout.header)], _MARGINAL))
        page, pages = (
            f'<w:fldSimple w:instr="{name}">{self._run(Run("1"))}</w:fldSimple>' for name in ("PAGE", "NUMPAGES")
        )
        lead = Run(f"{printout.footer} · Page " if printout.footer else "Page ")
        footer = self._paragraph(
            Paragraph([lead], _MARGINAL, alignment="center"), page + self._run(Run(" of ")) + pages
        )
        named = {
            "header": _part("hdr", header),
            "footer": _part("ftr", footer),
            "numbering": _part("numbering", _BULLETS),
            "styles": _part("styles", self._style_sheet()),
            "settings": _part(
                "settings",
                '<w:compat><w:compatSetting w:name="compatibilityMode" '
                'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
            ),
        }
        ids = {name: self._relate(name, f"{name}.xml") for name in named}
        named["document"] = _part("document", f"<w:body>{body}{self._section(ids['header'], ids['footer'])}</w:body>")
        return {
            "[Content_Types].xml": _content_types(list(named)),
            "_rels/.rels": _relationships(
                [
                    (f"{_RELATIONSHIP}/officeDocument", "word/document.xml"),
                    (f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
                ]
            ),
            "docProps/core.xml": f'<coreProperties xmlns="{_SCHEMAS}/package/2006/metadata/core-properties">'
            f'<title xmlns="http://purl.org/dc/elements/1.1/">{_text(printout.title[:250])}</title></coreProperties>',
            "word/_rels/document.xml.rels": _relationships(self._related),
            **{f"word/{name}.xml": part for name, part in named.items()},
            **self._media,
        }

    def _relate(self, kind: str, target: str) -> str:
        self._related.append((f"{_RELATIONSHIP}/{kind}", target))
        return f"rId{len(self._related)}"

    def _section(self, header: str, footer: str) -> str:
        size = 'w:w="15840" w:h="12240" w:orient="landscape"' if self._printout.landscape else 'w:w="12240" w:h="15840"'
        margin = round(self._printout.margin * _TWIPS)
        margins = "".join(f'w:{side}="{margin}" ' for side in ("top", "right", "bottom", "left"))
        return (
            f'<w:sectPr><w:headerReference w:type="default" r:id="{header}"/>'
            + "".join(f'<w:footerReference w:type="{pages}" r:id="{footer}"/>' for pages in ("default", "first"))
            + f'<w:pgSz {size}/><w:pgMar {margins}w:header="576" w:footer="576" w:gutter="0"/><w:titlePg/></w:sectPr>'
        )

    def _style_sheet(self) -> str:
        return (
            '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/>'
            '<w:lang w:val="en-US"/></w:rPr></w:rPrDefault></w:docDefaults>'
            + "".join(map(self._style, self._styles.values()))
        )

    def _style(self, style: Style) -> str:
        is_heading = style.role == "heading"
        layout = (
            "<w:keepNext/>" * is_heading
            + "<w:widowControl/>"
            + '<w:pBdr><w:left w:val="single" w:sz="18" w:space="6" w:color="333333"/></w:pBdr>'
            * (style.role == "quote")
            + f'<w:spacing w:before="{style.before * 20}" w:after="{style.after * 20}"/>'
            + _indent(style.indent, style.hanging)
            + f'<w:outlineLvl w:val="{style.level - 1}"/>' * (is_heading and style.level > 0)
        )
        face = {"code": "Courier New", "heading": "Arial"}.get(style.role)
        font = (
            f'<w:rFonts w:ascii="{face}" w:hAnsi="{face}"/>' * bool(face)
            + "<w:b/>" * style.bold
            + "<w:i/>" * style.italic
            + f'<w:sz w:val="{round(2 * style.scale * self._printout.size)}"/>'
        )
        # Word knows its own headings by a name in lower case.
        name = _text(style.name.lower() if is_heading and style.level else style.name)
        default, base = (' w:default="1"', "") if style == BODY else ("", '<w:basedOn w:val="Normal"/>')
        return (
            f'<w:style w:type="paragraph"{default} w:styleId="{_style_id(style)}"><w:name w:val="{name}"/>{base}'
            + '<w:next w:val="Normal"/>' * is_heading
            + f"<w:qFormat/><w:pPr>{layout}</w:pPr><w:rPr>{font}</w:rPr></w:style>"
        )

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return self._paragraph(block)
            case Table():
                return self._table(block)
            case PageBreak():
                return f"<w:p><w:pPr><w:pageBreakBefore/>{_spacer(1)}</w:pPr></w:p>"
        assert_never(block)

    def _paragraph(self, paragraph: Paragraph, fields: str = "", heading: bool = False) -> str:
        style = self._styles.setdefault(paragraph.style.name, paragraph.style)
        layout = (
            f'<w:pStyle w:val="{_style_id(style)}"/>'
            + "<w:keepNext/>" * (paragraph.keep_with_next or heading)
            + "<w:keepLines/>" * ("\n" in paragraph.text)
            + '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:spacing w:after="50"/>'
            * (paragraph.marker == BULLET)
            + _indent(style.indent + _STEP * paragraph.depth, 0.25 * bool(paragraph.marker)) * bool(paragraph.depth)
            + f'<w:jc w:val="{paragraph.alignment}"/>' * (paragraph.alignment != "left")
        )
        number = [Run(f"{paragraph.marker}\t")] if paragraph.marker not in ("", BULLET) else []
        runs = "".join(self._run(run, heading) for run in (*number, *paragraph.runs))
        return f"<w:p><w:pPr>{layout}</w:pPr>{runs}{fields}</w:p>"

    def _run(self, run: Run, bold: bool = False) -> str:
        font = "<w:b/>" * (run.bold or bold) + "<w:i/>" * run.italic + (_BLUE if run.link else _MARKS[run.mark])
        content = (
            self._picture(run.picture, run.text)
            if run.picture
            else "".join(
                _BREAKS.get(piece) or f'<w:t xml:space="preserve">{_text(piece)}</w:t>'
                for piece in re.split("([\n\t])", run.text)
                if piece
            )
        )
        xml = f"<w:r><w:rPr>{font}</w:rPr>{content}</w:r>" if font else f"<w:r>{content}</w:r>"
        if run.link:
            inside = run.link.startswith("#")
            target = f'w:anchor="{_text(run.link[1:])}"' if inside else f'r:id="{self._relate("hyperlink", run.link)}"'
            tip = f' w:tooltip="{_text(run.tip[:250])}"' if run.tip else ""
            xml = f"<w:hyperlink {target}{tip}>{xml}</w:hyperlink>"
        if run.anchor:
            self._bookmarks += 1
            number = f'w:id="{self._bookmarks}"'
            xml = f'<w:bookmarkStart {number} w:name="{_text(run.anchor)}"/>{xml}<w:bookmarkEnd {number}/>'
        return xml

    def _picture(self, picture: Picture, description: str) -> str:
        number = len(self._media) + 1
        name = f"media/image{number}.{picture.kind}"
        self._media[f"word/{name}"] = picture.data
        scale = _EMUS * min(1, self._printout.room / picture.width)
        extent = f'cx="{round(picture.width * scale)}" cy="{round(picture.height * scale)}"'
        drawing = f"{_SCHEMAS}/drawingml/2006"
        return (
            f'<w:drawing><wp:inline xmlns:wp="{drawing}/wordprocessingDrawing" xmlns:a="{drawing}/main" '
            f'xmlns:pic="{drawing}/picture"><wp:extent {extent}/>'
            f'<wp:docPr id="{number}" name="Picture {number}" descr="{_text(description)}"/>'
            f'<a:graphic><a:graphicData uri="{drawing}/picture"><pic:pic>'
            f'<pic:nvPicPr><pic:cNvPr id="{number}" name="Picture {number}"/><pic:cNvPicPr/></pic:nvPicPr>'
            f'<pic:blipFill><a:blip r:embed="{self._relate("image", name)}"/><a:stretch><a:fillRect/></a:stretch>'
            f'</pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
            '<a:prstGeom prst="rect"/></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>'
        )

    def _table(self, table: Table) -> str:
        widths = [round(width * _TWIPS) for width in column_widths(table, self._printout.room - table.indent)]
        rows = []
        for place, row in enumerate(table.rows):
            heading = table.headed and not place
            shade = '<w:shd w:val="clear" w:fill="E8E8E8"/>' * heading
            cells = "".join(
                f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>'
                f"{self._paragraph(cell, heading=heading)}</w:tc>"
                for cell, width in zip(row, widths, strict=True)
            )
            rows.append(f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heading}</w:trPr>{cells}</w:tr>")
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        # The paragraph after it keeps two tables from joining.
        return (
            f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
            f'<w:tblInd w:w="{round(table.indent * _TWIPS)}" w:type="dxa"/><w:tblBorders>{_GRID}</w:tblBorders>'
            '<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/>'
            f"</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
            f"<w:p><w:pPr>{_spacer(6)}</w:pPr></w:p>"
        )


def _spacer(points: int) -> str:
    return f'<w:spacing w:after="0" w:line="{points * 20}" w:lineRule="exact"/>'


def _indent(left: float, hanging: float) -> str:
    return f'<w:ind w:left="{round(left * _TWIPS)}" w:hanging="{round(hanging * _TWIPS)}"/>' if left else ""


def _content_types(names: list[str]) -> str:
    office = "application/vnd.openxmlformats-"
    defaults = {"rels": f"{office}package.relationships+xml", "png": "image/png", "jpeg": "image/jpeg"}
    overrides = {
        f"/word/{name}.xml": f"{office}officedocument.wordprocessingml.{name}{'.main' * (name == 'document')}+xml"
        for name in names
    } | {"/docProps/core.xml": f"{office}package.core-properties+xml"}
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        + "".join(f'<Default Extension="{ending}" ContentType="{kind}"/>' for ending, kind in defaults.items())
        + "".join(f'<Override PartName="{name}" ContentType="{kind}"/>' for name, kind in overrides.items())
        + "</Types>"
    )
