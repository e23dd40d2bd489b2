"""OpenFisca, for one site or for columns of them. Its numbers are float32, and NaN or NaT is not applicable."""

import numpy
from openfisca_core.entities import build_entity
from openfisca_core.indexed_enums import Enum
from openfisca_core.periods import DateUnit
from openfisca_core.simulations import SimulationBuilder
from openfisca_core.taxbenefitsystems import TaxBenefitSystem
from openfisca_core.variables import Variable
from sites import CHOICES, FIRST_DAY, OUTCOMES, WATERS

from ordc.graph.calendar import federal_holidays
from peers.by_hand import CURVE_NUMBERS, SEPARATIONS

_PERIOD = "2026"
_SITE = build_entity("site", "sites", "A site", is_person=True)
_SYSTEM = TaxBenefitSystem([_SITE])
_ENUMS = {name: Enum(name, {choice: choice for choice in choices}) for name, choices in CHOICES.items()}
_OFFICE = numpy.busdaycalendar(
    holidays=[day for year in range(-1, 5) for day in federal_holidays(FIRST_DAY.year + year)]
)
_DATES = ("application_received", "more_information_received", "work_start")
_QUANTITIES = (
    "land_disturbance", "impervious_disturbance", "site_area", "connected_imperviousness", "tss_reduction_achieved",
    "soil_infiltration_rate", "wetland_width", "channel_drainage_area",
)  # fmt: skip
_NONE, _NO_DAY = numpy.float32("nan"), numpy.datetime64("NaT", "D")


def _declare(name, value_type, **more):
    common = {"value_type": value_type, "entity": _SITE, "definition_period": DateUnit.YEAR, "__module__": __name__}
    _SYSTEM.add_variable(type(name, (Variable,), common | more))


def _formula(value_type):
    def declare(function):
        _declare(function.__name__, value_type, formula=lambda site, period: function(lambda name: site(name, period)))

    return declare


def _is(get, name, *choices):
    column = get(name)
    return numpy.logical_or.reduce([column == _ENUMS[name][choice] for choice in choices])


for _name, _enum in _ENUMS.items():
    _declare(_name, Enum, possible_values=_enum, default_value=next(iter(_enum)))
for _names, _type in [
    (("in_common_plan", "runoff_hazard_found", *WATERS), bool),
    (_QUANTITIES, float),
    (_DATES, type(FIRST_DAY)),
]:
    for _name in _names:
        _declare(_name, _type)


@_formula(bool)
def article_applies(get):
    small_home = _is(get, "project_type", "one or two family dwelling") & (get("land_disturbance") < 43560)
    other = _is(get, "project_type", "agricultural activity", "silviculture", "mill and crush")
    return get("runoff_hazard_found") | ~((small_home & ~get("in_common_plan")) | other)


@_formula(bool)
def standards(get):
    small_farm = _is(get, "project_type", "agricultural production") & (get("impervious_disturbance") < 100000)
    return get("article_applies") & ~small_farm & ~_is(get, "project_type", "underground utility")


@_formula(bool)
def large(get):
    return get("standards") & ((get("impervious_disturbance") >= 20000) | (get("land_disturbance") >= 43560))


@_formula(bool)
def new(get):
    return _is(get, "development_type", "new development")


@_formula(bool)
def quality(get):
    return get("large") & ~(_is(get, "development_type", "routine maintenance") & (get("land_disturbance") < 217800))


@_formula(float)
def tss_reduction_required(get):
    return numpy.where(get("quality"), numpy.where(get("new"), 80, 40), _NONE)


@_formula(float)
def phosphorus_reduction_required(get):
    return numpy.where(get("quality"), numpy.where(get("new"), 60, 30), _NONE)


@_formula(float)
def tss_standard(get):
    """1 is met, and 0 needs judgment."""
    return numpy.where(get("quality"), get("tss_reduction_achieved") >= get("tss_reduction_required"), _NONE)


@_formula(bool)
def peak_control_required(get):
    return get("large") & ~_is(get, "development_type", "routine maintenance")


_CURVES = numpy.array([list(CURVE_NUMBERS[cover].values()) for cover in CHOICES["predevelopment_cover"]])
_SEPARATIONS = numpy.array([SEPARATIONS[source] or _NONE for source in CHOICES["source_area"]])


@_formula(float)
def peak_curve_number(get):
    return numpy.where(get("peak_control_required"), _CURVES[get("predevelopment_cover"), get("soil_group")], _NONE)


@_formula(bool)
def infiltration(get):
    exempt = _is(get, "source_area", "residential arterial road") | (get("soil_infiltration_rate") < numpy.float32(0.6))
    return get("large") & get("new") & ~exempt


@_formula(float)
def infiltration_required(get):
    share = get("connected_imperviousness")
    return numpy.select([~get("infiltration"), share <= 40, share <= 80], [_NONE, 90, 75], 60)


@_formula(float)
def infiltration_area_cap(get):
    share = numpy.where(get("connected_imperviousness") <= 40, 0.01, 0.02)
    return numpy.where(get("infiltration"), get("site_area") * share, _NONE)


@_formula(float)
def separation_required(get):
    return numpy.where(get("standards"), _SEPARATIONS[get("source_area")], _NONE)


@_formula(float)
def protective_area_width(get):
    cases = [
        ~(get("standards") & get("new")),
        get("resource water") | get("highly susceptible wetland"),
        get("stream") | get("lake") | get("other wetland"),
        get("less susceptible wetland"),
        get("concentrated flow channel") & (get("channel_drainage_area") > 5662800),
    ]
    return numpy.select(cases, [_NONE, 75, 50, numpy.clip(get("wetland_width") * 0.1, 10, 30), 10], _NONE)


@_formula(type(FIRST_DAY))
def decision_due(get):
    later = get("more_information_received")
    start = numpy.where(numpy.isnat(later), get("application_received"), later)
    return numpy.where(get("article_applies"), numpy.busday_offset(start, 20, "backward", busdaycal=_OFFICE), _NO_DAY)


@_formula(type(FIRST_DAY))
def start_notice_due(get):
    due = numpy.busday_offset(get("work_start"), -10, "forward", busdaycal=_OFFICE)
    return numpy.where(get("article_applies"), due, _NO_DAY)


def columns(sites):
    """The input of `calculate`, with the choices already encoded."""
    found = {name: _ENUMS[name].encode(numpy.array([site[name] for site in sites])) for name in CHOICES}
    found |= {name: numpy.array([site[name] for site in sites]) for name in ("in_common_plan", "runoff_hazard_found")}
    found |= {name: numpy.array([site[name] for site in sites], numpy.float32) for name in _QUANTITIES}
    found |= {name: numpy.array([site[name] for site in sites], "datetime64[D]") for name in _DATES}
    return found | {water: numpy.array([water in site["adjacent_waters"] for site in sites]) for water in WATERS}


def calculate(columns):
    simulation = SimulationBuilder().build_default_simulation(_SYSTEM, len(columns["site_area"]))
    for name, column in columns.items():
        simulation.set_input(name, _PERIOD, column)
    return {name: simulation.calculate(name, _PERIOD) for name in OUTCOMES}


def row(results, at):
    """One site's results, as `evaluate` would give them."""
    found = {name: column[at].item() for name, column in results.items()}
    found["tss_standard"] = {1: "met", 0: "needs judgment"}.get(found["tss_standard"])
    return {name: None if value is False or value != value else value for name, value in found.items()}
