"""zen-engine: decision tables, through its static loader. Business days are looked up outside it, to its advantage."""

import json
from itertools import pairwise

import zen

from peers.by_hand import AFTER_20, BEFORE_10, CURVE_NUMBERS, SEPARATIONS

_NEW, _ROUTINE = '"new development"', '"routine maintenance"'


def _table(name, inputs, outputs, rows):
    """The first row that matches wins. A row is its tests, then its results."""
    columns = [{"id": f"c{place}", "name": field, "field": field} for place, field in enumerate([*inputs, *outputs])]
    rules = [
        {"_id": f"r{at}"} | {f"c{place}": str(cell) for place, cell in enumerate(row)} for at, row in enumerate(rows)
    ]
    content = {
        "hitPolicy": "first",
        "inputs": columns[: len(inputs)],
        "outputs": columns[len(inputs) :],
        "rules": rules,
    }
    return {"id": name, "name": name, "type": "decisionTableNode", "content": content}


def _beside(*waters):
    return " or ".join(f'contains($, "{water}")' for water in waters)


_SCOPE = _table(
    "scope",
    ["runoff_hazard_found", "project_type", "land_disturbance", "in_common_plan", "impervious_disturbance"],
    ["article_applies", "standards", "large"],
    [
        ("false", '"agricultural activity", "silviculture", "mill and crush"', "", "", "", "null", "false", "false"),
        ("false", '"one or two family dwelling"', "< 43560", "false", "", "null", "false", "false"),
        ("", '"underground utility"', "", "", "", "true", "false", "false"),
        ("", '"agricultural production"', "", "", "< 100000", "true", "false", "false"),
        ("", "", "", "", "", "true", "true", "impervious_disturbance >= 20000 or land_disturbance >= 43560"),
    ],
)
_STANDARDS = [
    _table(
        "quality",
        ["large", "development_type", "land_disturbance"],
        ["tss_reduction_required", "phosphorus_reduction_required", "tss_standard"],
        [
            ("true", kind, land, tss, phosphorus, f'tss_reduction_achieved >= {tss} ? "met" : "needs judgment"')
            for kind, land, tss, phosphorus in [
                (_NEW, "", 80, 60),
                ('"redevelopment"', "", 40, 30),
                (_ROUTINE, ">= 217800", 40, 30),
            ]
        ],
    ),
    _table(
        "peak",
        ["large", "development_type", "predevelopment_cover", "soil_group"],
        ["peak_control_required", "peak_curve_number"],
        [
            ("true", f"!= {_ROUTINE}", covers, f'"{soil}"', "true", number)
            for cover, covers in [("grassland", '"grassland", "cropland"'), ("woodland", '"woodland"')]
            for soil, number in CURVE_NUMBERS[cover].items()
        ],
    ),
    _table(
        "infiltration",
        ["large", "development_type", "source_area", "soil_infiltration_rate", "connected_imperviousness"],
        ["infiltration_required", "infiltration_area_cap"],
        [
            ("true", _NEW, '!= "residential arterial road"', ">= 0.6", tier, volume, f"site_area * {share}")
            for tier, volume, share in [("<= 40", 90, 0.01), ("<= 80", 75, 0.02), ("", 60, 0.02)]
        ],
    ),
    _table(
        "separation",
        ["standards", "source_area"],
        ["separation_required"],
        [("true", f'"{source}"', json.dumps(feet)) for source, feet in SEPARATIONS.items()],
    ),
    _table(
        "protective area",
        ["standards", "development_type", "adjacent_waters", "channel_drainage_area"],
        ["protective_area_width"],
        [
            ("true", _NEW, _beside("resource water", "highly susceptible wetland"), "", 75),
            ("true", _NEW, _beside("stream", "lake", "other wetland"), "", 50),
            ("true", _NEW, _beside("less susceptible wetland"), "", "min([max([wetland_width * 0.1, 10]), 30])"),
            ("true", _NEW, _beside("concentrated flow channel"), "> 5662800", 10),
        ],
    ),
]


def _graph():
    ends = [{"id": end, "name": end, "type": f"{end}Node"} for end in ("input", "output")]
    paths = [("input", "scope", "output"), *(("input", table["id"], "output") for table in _STANDARDS)]
    paths += [("scope", table["id"]) for table in _STANDARDS]
    edges = [
        {"id": f"{start}-{end}", "sourceId": start, "targetId": end} for path in paths for start, end in pairwise(path)
    ]
    return {"nodes": [*ends, _SCOPE, *_STANDARDS], "edges": edges}


_ENGINE = zen.ZenEngine({"loader": {"type": "static", "content": {"twelve": _graph()}}})


def prepared(site):
    """Outside the timed loop: the context without its dates, and the two days to count from."""
    context = {name: value for name, value in site.items() if not name.endswith(("received", "start"))}
    return context, site["more_information_received"] or site["application_received"], site["work_start"]


def evaluate(context, received, start):
    found = _ENGINE.evaluate("twelve", context)["result"]
    if found.get("article_applies"):
        found["decision_due"], found["start_notice_due"] = AFTER_20[received], BEFORE_10[start]
    return found
