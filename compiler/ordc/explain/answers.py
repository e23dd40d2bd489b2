"""An outcome in the few words that people are shown."""

from __future__ import annotations

import operator

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.graph.nodes import Decision, Fact
from ordc.graph.units import DAYS, PERCENT, base_unit
from ordc.graph.values import Value, show, show_quantity
from ordc.run.results import Outcome, Shortfall

POINTS = base_unit("point", "points")


def answer(decision: Decision, outcome: Outcome) -> str:
    match outcome.status:
        case "not_applicable":
            return "no" if decision.type.kind == "boolean" else "not applicable"
        case "conflict":
            return "the rules conflict"
        case "unknown" if outcome.no_text:
            provisions = [address if address == cite("") else cite(address) for address in outcome.no_text]
            return f"the source holds no text of {listed(provisions)} for that day"
        case "unknown":
            return "more facts needed"
    words = show(outcome.value, decision.type) + (f" by {official(outcome.judge)}" if outcome.judge else "")
    return words + (f" ({'; '.join(map(shortfall_words, outcome.shortfalls))})" if outcome.shortfalls else "")


def shortfall_words(shortfall: Shortfall) -> str:
    """Such as "12% against 15%: 3 points short"."""
    type, over = shortfall._type, operator.gt(shortfall.provided, shortfall.required)
    unit, ways = (DAYS, ("early", "late")) if type.kind == "date" else (type.unit, ("short", "over"))
    unit = POINTS if unit == PERCENT else unit
    margin = f"{show_quantity(shortfall.by, unit)} {ways[over]}" if shortfall.by else "just at the limit"
    return f"{show(shortfall.provided, type)} against {show(shortfall.required, type)}: {margin}"


def assumption(fact: Fact, value: Value) -> str:
    proviso = f", unless {official(fact.judge)} finds otherwise" if fact.judge else ""
    return f"{fact.name}: {show(value, fact.type)}{proviso}"


def official(title: str) -> str:
    return title if title.lower().startswith("the ") else f"the {title}"
