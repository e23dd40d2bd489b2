"""Units of measure, with exact sizes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

Dimension = tuple[tuple[str, int], ...]
"""Base units, by their plural names, and their powers: an area is `(("feet", 2),)`."""


@dataclass(frozen=True, slots=True)
class Unit:
    singular: str
    plural: str
    """Also the name that results carry."""
    size: Fraction
    """In the base units of its dimension."""
    dimension: Dimension


def base_unit(singular: str, plural: str) -> Unit:
    return Unit(singular, plural, Fraction(1), ((plural, 1),))


def singular_of(plural: str) -> str:
    """
    >>> [singular_of(word) for word in ("spaces", "stories", "benches", "bus", "gps")]
    ['space', 'story', 'bench', 'bus', 'gps']
    """
    for ending, singular in ((r"(?<=\w\w)ies", "y"), (r"(?<=ss|ch|sh|.x)es", ""), (r"(?<=\w\w[^sui])s", "")):
        if re.search("[aeiouy]", plural) and (found := re.search(f"{ending}$", plural)):
            return plural[: found.start()] + singular
    return plural


def times(left: Dimension, right: Dimension, power: int = 1) -> Dimension:
    powers = dict(left)
    for name, exponent in right:
        powers[name] = powers.get(name, 0) + exponent * power
    return tuple(sorted((name, exponent) for name, exponent in powers.items() if exponent))


def per(above: Unit, below: Unit, count: Fraction = Fraction(1)) -> Unit:
    """
    >>> per(UNITS["inch"], UNITS["hour"]).plural
    'inches per hour'
    """
    tail = f"per {below.singular}" if count == 1 else f"per {float(count):,.12g} {below.plural}"
    size = above.size / (below.size * count)
    dimension = times(above.dimension, below.dimension, -1)
    return Unit(f"{above.singular} {tail}".strip(), f"{above.plural} {tail}".strip(), size, dimension)


def unit_of(dimension: Dimension, units: Mapping[str, Unit]) -> Unit:
    """The unit made of a dimension's base units, such as square feet."""
    result = NUMBER
    for name, power in sorted(dimension, key=lambda factor: factor[1] < 0):
        factor = _raised(units[name.casefold()], abs(power))
        if power < 0:
            result = per(result, factor)
        else:
            singular, plural = (f"{result.singular} {word}".strip() for word in (factor.singular, factor.plural))
            result = Unit(singular, plural, Fraction(1), times(result.dimension, factor.dimension))
    return result if dimension else RATIO


def converts(one: Unit, other: Unit) -> bool:
    """Whether a quantity in the one can be told in the other. A plain number is never taken for a percent."""
    return one.dimension == other.dimension and {one, other} != {NUMBER, PERCENT}


def describe(unit: Unit) -> str:
    """What a unit measures, for a message: "an area", "money"."""
    if not unit.dimension:
        return "a percent" if unit == PERCENT else "a plain number"
    return MEASURES.get(unit.dimension, f"a quantity in {unit.plural}")


def _raised(unit: Unit, power: int) -> Unit:
    if power == 1:
        return unit
    shape = {2: "square {}", 3: "cubic {}"}.get(power, f"{{}}^{power}")
    dimension = times((), unit.dimension, power)
    return Unit(shape.format(unit.singular), shape.format(unit.plural), unit.size**power, dimension)


NUMBER = Unit("", "", Fraction(1), ())
PERCENT = Unit("%", "%", Fraction(1, 100), ())
RATIO = Unit("time", "times", Fraction(1), ())
"""What is left when units cancel. Unlike a plain number, it may be compared with a percent."""
FEET = base_unit("foot", "feet")
DAYS = base_unit("day", "days")
MONTHS = base_unit("month", "months")
BUSINESS_DAYS = base_unit("business day", "business days")
DOLLARS = base_unit("$", "$")
_POUNDS = base_unit("pound", "pounds")
_SQUARE_FEET = _raised(FEET, 2)
_CUBIC_FEET = _raised(FEET, 3)

MEASURES = {
    FEET.dimension: "a length",
    _SQUARE_FEET.dimension: "an area",
    _CUBIC_FEET.dimension: "a volume",
    DAYS.dimension: "a time",
    MONTHS.dimension: "a time in months or years",
    BUSINESS_DAYS.dimension: "a time in business days",
    DOLLARS.dimension: "money",
    _POUNDS.dimension: "a weight",
}


def _sized(singular: str, plural: str, count: Fraction | int, unit: Unit) -> Unit:
    return Unit(singular, plural, count * unit.size, unit.dimension)


def _standard() -> Iterator[tuple[Unit, tuple[str, ...]]]:
    """Each unit with its other spellings."""
    meter = _sized("meter", "meters", 1 / Fraction("0.3048"), FEET)
    mile = _sized("mile", "miles", 5280, FEET)
    lengths = {
        FEET: ("ft", "ft."),
        _sized("inch", "inches", Fraction(1, 12), FEET): ("in.",),
        _sized("yard", "yards", 3, FEET): ("yd", "yd.", "yds."),
        mile: ("mi",),
        _sized("millimeter", "millimeters", Fraction(1, 1000), meter): ("mm",),
        _sized("centimeter", "centimeters", Fraction(1, 100), meter): ("cm",),
        meter: ("m", "metre", "metres"),
        _sized("kilometer", "kilometers", 1000, meter): ("km",),
    }
    for length, short in lengths.items():
        yield length, short
        names = (length.singular, length.plural, *short)
        for power, words, mark in ((2, ("square", "sq", "sq."), "²"), (3, ("cubic", "cu", "cu."), "³")):
            spellings = [f"{word} {name}" for word in words for name in names]
            yield (
                _raised(length, power),
                (*spellings, *(name + sign for name in short if name.isalpha() for sign in (mark, str(power)))),
            )
    second = _sized("second", "seconds", Fraction(1, 86400), DAYS)
    hour = _sized("hour", "hours", Fraction(1, 24), DAYS)
    gram = _sized("gram", "grams", 1 / Fraction("453.59237"), _POUNDS)
    yield from {
        FEET: ("linear foot", "linear feet", "lineal foot", "lineal feet", "linear ft.", "lineal ft.", "lin. ft."),
        _SQUARE_FEET: ("sf", "sqft", "s.f."),
        _sized("acre", "acres", 43560, _SQUARE_FEET): ("ac", "ac."),
        _sized("hectare", "hectares", 10000, _raised(meter, 2)): ("ha",),
        _sized("gallon", "gallons", Fraction(231, 1728), _CUBIC_FEET): ("gal", "gal."),
        _sized("liter", "liters", Fraction(1, 1000), _raised(meter, 3)): ("litre", "litres"),
        _sized("acre-foot", "acre-feet", 43560, _CUBIC_FEET): ("acre foot", "acre feet"),
        second: ("sec",),
        _sized("minute", "minutes", 60, second): ("min",),
        hour: ("hr", "hrs"),
        DAYS: ("calendar day", "calendar days"),
        _sized("week", "weeks", 7, DAYS): (),
        MONTHS: ("calendar month", "calendar months"),
        _sized("year", "years", 12, MONTHS): (),
        BUSINESS_DAYS: ("working day", "working days"),
        _POUNDS: ("lb", "lbs", "lb.", "lbs."),
        _sized("ounce", "ounces", Fraction(1, 16), _POUNDS): ("oz",),
        _sized("ton", "tons", 2000, _POUNDS): (),
        gram: (),
        _sized("milligram", "milligrams", Fraction(1, 1000), gram): ("mg",),
        _sized("kilogram", "kilograms", 1000, gram): ("kg",),
        DOLLARS: ("dollar", "dollars", "usd"),
        _sized("cent", "cents", Fraction(1, 100), DOLLARS): (),
        PERCENT: ("percent",),
        per(_CUBIC_FEET, second): ("cfs",),
        per(mile, hour): ("mph",),
        base_unit("decibel", "decibels"): ("db", "dba", "db(a)"),
        base_unit("degree", "degrees"): (),
    }.items()


UNITS: Mapping[str, Unit] = {
    spelling: unit
    for unit, others in _standard()
    for spelling in (unit.singular, unit.plural, *others)
    if " per " not in spelling
}
"""By every spelling, in lower case."""
