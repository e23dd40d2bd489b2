"""The data that an ordinance's pages load, as classic scripts."""

from __future__ import annotations

import json

from ordc.backends.checkers.javascript import script
from ordc.outputs.site.interview import guide
from ordc.outputs.site.volume import Volume
from ordc.outputs.site.words import words_data


def scripts(volume: Volume) -> dict[str, str]:
    """By file name."""
    files = {"words.js": f"published.provideWords({_json(words_data(volume))});\n"}
    if volume.program.outcomes:
        files["checker.js"] = script(volume.program)
        files["guide.js"] = f"published.guides.push({_json(guide(volume))});\n"
    return files


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
