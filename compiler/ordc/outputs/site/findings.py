"""The page of drafting findings: faults in the wording, what the prover found, and how unclear passages were read."""

from __future__ import annotations

from ordc.backends import z3 as prover
from ordc.backends.z3.findings import Proof
from ordc.base.diagnostics import OrdcError, cite
from ordc.outputs.corrections.listing import correction_list
from ordc.outputs.site.outline import Page
from ordc.outputs.site.rendering import volume_page
from ordc.outputs.site.volume import Volume
from ordc.text.document.checks import findings

_TIMEOUT = 60.0
"""Seconds for the whole proof. What is left over is listed as not proved."""
_ITEMS = 2


def findings_page(volume: Volume) -> Page:
    proof, unproved = _proof(volume)
    return volume_page(
        volume,
        "findings.html",
        "Drafting findings",
        label="Findings",
        blurb="Slips and gaps in the text, and how we read what is unclear.",
        corrections=correction_list(volume.document, findings(volume.document)).parts,
        addresses={cite(address): address for address in volume.document.by_address},
        proof=proof,
        unproved=unproved,
    )


def _proof(volume: Volume) -> tuple[Proof | None, str]:
    """Or else why there is none."""
    if not volume.program.outcomes:
        return None, ""
    if not prover.available():
        return None, "this site was built without the prover"
    try:
        return prover.prove(volume.program, timeout=_TIMEOUT, items=_ITEMS, assumptions=False), ""
    except OrdcError as error:
        return None, error.diagnostics[0].message
