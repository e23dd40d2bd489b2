"""Units that a source has unless it uses their words for a unit or a name of its own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from ordc.front.syntax.declared import declared_name, declared_units
from ordc.graph.units import UNITS, Unit, base_unit, per
from ordc.graph.values import key_of
from ordc.text.document.model import Statement


def _sized(singular: str, plural: str, count: Fraction | int, unit: Unit) -> Unit:
    return replace(unit, singular=singular, plural=plural, size=unit.size * count)


_GALLONS = UNITS["gallons"]
_FURTHER: Mapping[Unit, tuple[str, ...]] = {
    _sized("fluid ounce", "fluid ounces", Fraction(1, 128), _GALLONS): ("fl. oz.", "fl oz"),
    _sized("pint", "pints", Fraction(1, 8), _GALLONS): (),
    _sized("quart", "quarts", Fraction(1, 4), _GALLONS): (),
    _sized("milliliter", "milliliters", Fraction(1, 1000), UNITS["liters"]): ("ml",),
    _sized("ccf", "ccf", 100, UNITS["cubic feet"]): ("hcf",),
    per(_GALLONS, UNITS["day"]): ("gpd",),
    per(_GALLONS, UNITS["minute"]): ("gpm",),
    per(UNITS["pounds"], UNITS["square inch"]): ("psi",),
    per(UNITS["milligram"], UNITS["liter"]): ("mg/l",),
    base_unit("kilowatt-hour", "kilowatt-hours"): ("kwh", "kilowatt hour", "kilowatt hours"),
    base_unit("kilowatt", "kilowatts"): ("kw",),
    base_unit("lumen", "lumens"): (),
    base_unit("foot-candle", "foot-candles"): ("footcandle", "footcandles"),
    UNITS["days"]: ("consecutive days", "continuous days"),
    UNITS["months"]: ("consecutive months",),
    UNITS["years"]: ("years old",),
}


def further_units(statements: Iterable[Statement]) -> dict[str, Unit]:
    """By every spelling."""
    taken = {key_of(words) for line in statements for words in (declared_name(line)[0], *declared_units(line))}
    found: dict[str, Unit] = {}
    for unit, others in _FURTHER.items():
        spellings = [
            each for each in (unit.singular, unit.plural, *others) if each not in UNITS and " per " not in each
        ]
        if not any(key_of(each) in taken for each in spellings):
            found |= dict.fromkeys(spellings, unit)
    return found
