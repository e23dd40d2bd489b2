"""The one door between the page's worker and Python. Requests and answers are JSON, with bytes kept alongside."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable, Sequence
from importlib import import_module
from inspect import signature
from typing import Any

from ordc.base.diagnostics import OrdcError, cite
from ordc.desk.work.advice import at_the_desk
from ordc.desk.work.drafts import Download, Draft, Json

MODULES = {
    "files": ("read", "encode", "as_word", "bring_in"),
    "editing": ("look", "hover", "find", "complete", "insert", "move", "delete", "renumber"),
    "reviewing": ("review", "corrections"),
    "encoding": ("drafts", "propose", "choices", "compose", "adopt", "leave_out"),
    "trying": ("try_site", "keep_example", "example_site"),
    "slow": ("prove", "amendment", "site"),
}
"""Each is imported when it is first called, so that the page starts sooner."""


def call(
    name: str, request: str, blobs: Sequence[bytes] = (), progress: Callable[[float], None] = lambda share: None
) -> tuple[str, list[bytes]]:
    """In both directions, `{"blob": N}` stands for bytes. The answer holds either `result` or `faults`."""
    sent: list[bytes] = []

    def packed(download: Download) -> Json:
        sent.append(download.data)
        return {"name": download.name, "data": {"blob": len(sent) - 1}}

    try:
        module = next(module for module, names in MODULES.items() if name in names)
        function = getattr(import_module(f"ordc.desk.work.{module}"), name)
        arguments = {key: _unpacked(key, value, blobs) for key, value in json.loads(request).items()}
        arguments |= {"progress": progress} if "progress" in signature(function).parameters else {}
        return json.dumps({"result": function(**arguments)}, default=packed), sent
    except OrdcError as error:
        faults = [
            {"message": each.message, "help": at_the_desk(each.help), "cite": each.address and cite(each.address)}
            for each in error.diagnostics
        ]
    except Exception as error:
        traceback.print_exc()
        message = f"ordc failed through a fault of its own ({type(error).__name__}: {error})"
        faults = [{"message": message, "help": "Your work is unchanged. Please report this.", "cite": ""}]
    return json.dumps({"faults": faults}), []


def _unpacked(key: str, value: Any, blobs: Sequence[bytes]) -> object:
    if key in ("draft", "before"):
        return Draft(**value | {"beside": tuple(sorted(value.get("beside", {}).items()))})
    if key == "proposal":
        from ordc.desk.work.guessing.proposals import Proposal

        return Proposal(**value)
    return blobs[value["blob"]] if key in ("data", "like") else value
