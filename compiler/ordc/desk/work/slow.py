"""The slow work: the prover, an amendment's effect, and the public site."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ordc.backends.z3.witness import Witness
from ordc.base.diagnostics import cite_all
from ordc.desk.work.drafts import Download, Draft, Json, as_files, folder_of, opened
from ordc.desk.work.trying import witness_site
from ordc.outputs import printed
from ordc.outputs.printed.model import Paragraph, Printout, Table


def prove(draft: Draft, thorough: bool = True) -> Json:
    """Dead rules and risky assumptions take most of the time, so the page asks first without them."""
    from ordc.backends.z3 import prove
    from ordc.backends.z3.report import report

    file = opened(draft)
    proof = prove(file.program, assumptions=thorough, dead_rules=thorough)

    def entry(title: str, state: str, sentence: str, line: int = 0, witness: Witness | None = None) -> Json:
        place = (file.at_line(line) if line else None) or {}
        site = witness and witness_site(file.program, witness.to_dict(), witness.as_of)
        return {"title": title, "state": state, "sentence": sentence, "site": site} | place

    entries = [
        entry(
            f"{each.title}: {cite_all(each.cites)}",
            "bad" if each.fails else "note",
            " ".join([each.sentence, *([each.reading.text] if each.reading else [])]),
            each.line,
            each.witness,
        )
        for each in proof.findings
    ]
    states = {"proved": "good", "refuted": "bad", "not_proved": "wait", "bounded": "note"}
    for claim in proof.claims:
        title = f"Claim {claim.status.replace('_', ' ')}: {claim.title}"
        entries.append(entry(title, states[claim.status], claim.sentence, claim.line, claim.witness))
    entries += [entry("A risky assumption", "wait", at.sentence, at.line, at.witness) for at in proof.hazards]
    entries += [entry("Left open", "wait", each.sentence) for each in proof.not_proved]
    entries += [entry("Warning", "wait", each.message, each.span.line if each.span else 0) for each in proof.warnings]
    summary = " ".join(report(file.program, proof, str).split("\n\n")[-1].split()).partition("; --")[0]
    if not thorough:
        so_far = "No conflict or open gap has been found" if proof.sound else "These need attention"
        summary = f"{so_far}, so far. Dead rules and risky assumptions have not been sought yet."
    return {"sound": proof.sound, "summary": summary, "entries": sorted(entries, key=lambda at: at["state"] != "bad")}


def amendment(draft: Draft, before: Draft) -> Json:
    """The board's packet, both to be read in the page and as a Word file."""
    from ordc.outputs.amendments.amendment import compare
    from ordc.outputs.amendments.packet import packet

    compared = compare(opened(before).version, opened(draft).version)
    printout = packet(compared)
    return {
        "blocks": list(_blocks(printout)),
        "packet": Download(f"{Path(draft.name).stem}-packet.docx", bytes_of(printed.written(printout, ".docx"))),
    }


def bytes_of(written: str | bytes) -> bytes:
    return written.encode() if isinstance(written, str) else written


def _blocks(printout: Printout) -> Iterator[Json]:
    def runs(paragraph: Paragraph) -> list[Json]:
        return [{key: asdict(run)[key] for key in ("text", "bold", "italic", "mark")} for run in paragraph.runs]

    for block in printout.blocks:
        if isinstance(block, Table):
            yield {"rows": [[*map(runs, row)] for row in block.rows], "headed": block.headed}
        elif isinstance(block, Paragraph):
            level = block.style.level if block.style.role == "heading" else None
            yield {"runs": runs(block), "level": level, "depth": block.depth, "marker": block.marker}


def site(draft: Draft, name: str = "", color: str = "", whole_folder: bool = False, findings: bool = True) -> Json:
    """Each file of the public site, and all of them as one zip."""
    from ordc.outputs.site.brand import DEFAULT_COLOR, Brand
    from ordc.outputs.site.build import publish
    from ordc.outputs.site.order import Order

    sources = as_files(draft)
    with folder_of(sources), ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        brand = Brand(" ".join(name.split()), None, color or DEFAULT_COLOR)
        built = Path(".built")
        wanted = [str(Path(draft.name).parent)] if draft.in_code else sorted(sources) if whole_folder else [draft.name]
        pages = publish(Order(wanted, (), brand, findings=findings), built)
        paths = sorted(path for path in built.rglob("*") if path.is_file())
        files = [Download(path.relative_to(built).as_posix(), path.read_bytes()) for path in paths]
        for file in files:
            archive.writestr(file.name, file.data)
    return {"pages": pages, "files": files, "zip": Download(f"{Path(draft.name).stem}-site.zip", buffer.getvalue())}
