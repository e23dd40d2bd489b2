"""The twelve outcomes in hand-written Polars: floats, tables of dates, and no check of the facts."""

from datetime import date

import polars as pl
from sites import FIRST_DAY, WATERS

from peers.by_hand import AFTER_20, BEFORE_10, CURVE_NUMBERS, SEPARATIONS

_STATUS = pl.Enum(["decided", "not_applicable"])
_VERDICT = pl.Enum(["met", "needs judgment"])
_AFTER_20, _BEFORE_10 = pl.Series(list(AFTER_20.values())), pl.Series(list(BEFORE_10.values()))


def _looked_up(table, day):
    return pl.lit(table).gather(day.to_physical() - (FIRST_DAY - date(1970, 1, 1)).days)


def _cases(column, values):
    found = pl.lit(None, pl.Float64)
    for choice, value in values.items():
        found = pl.when(column == choice).then(value).otherwise(found)
    return found


def with_waters(frame):
    """A column of booleans for each water, in place of the list."""
    return frame.with_columns(pl.col("adjacent_waters").list.contains(water).alias(water) for water in WATERS)


def _beside(*waters):
    return pl.any_horizontal(*waters)


def query(frame):
    """`frame` is lazy, and has been through `with_waters`. Each shared condition is worked out once, as a column."""
    c, when = pl.col, pl.when
    small_home = (c.project_type == "one or two family dwelling") & (c.land_disturbance < 43560) & ~c.in_common_plan
    exempt = small_home | c.project_type.is_in(["agricultural activity", "silviculture", "mill and crush"])
    small_farm = (c.project_type == "agricultural production") & (c.impervious_disturbance < 100000)
    applies, standards, large, new, routine = c.applies, c.standards, c.large, c.new, c.routine
    quality, infiltration = c.quality, c.infiltration
    frame = (
        frame.with_columns(
            applies=c.runoff_hazard_found | ~exempt,
            new=c.development_type == "new development",
            routine=c.development_type == "routine maintenance",
        )
        .with_columns(standards=applies & ~small_farm & (c.project_type != "underground utility"))
        .with_columns(large=standards & ((c.impervious_disturbance >= 20000) | (c.land_disturbance >= 43560)))
        .with_columns(
            quality=large & ~(routine & (c.land_disturbance < 217800)),
            infiltration=large
            & new
            & (c.source_area != "residential arterial road")
            & (c.soil_infiltration_rate >= 0.6),
        )
    )
    tss, low = when(new).then(80.0).otherwise(40.0), c.connected_imperviousness <= 40
    met = c.tss_reduction_achieved >= tss
    wooded, open_land = (_cases(c.soil_group, CURVE_NUMBERS[cover]) for cover in ("woodland", "grassland"))
    width = (
        when(_beside("resource water", "highly susceptible wetland")).then(75.0)
        .when(_beside("stream", "lake", "other wetland")).then(50.0)
        .when(_beside("less susceptible wetland")).then((c.wetland_width * 0.1).clip(10, 30))
        .when(_beside("concentrated flow channel") & (c.channel_drainage_area > 5662800)).then(10.0)
    )  # fmt: skip
    values = {
        "article_applies": when(applies).then(True),
        "tss_reduction_required": when(quality).then(tss),
        "phosphorus_reduction_required": when(quality).then(when(new).then(60.0).otherwise(30.0)),
        "tss_standard": when(quality).then(
            when(met).then(pl.lit("met", _VERDICT)).otherwise(pl.lit("needs judgment", _VERDICT))
        ),
        "peak_control_required": when(large & ~routine).then(True),
        "peak_curve_number": when(large & ~routine).then(
            when(c.predevelopment_cover == "woodland").then(wooded).otherwise(open_land)
        ),
        "infiltration_required": when(infiltration).then(
            when(low).then(90.0).when(c.connected_imperviousness <= 80).then(75.0).otherwise(60.0)
        ),
        "infiltration_area_cap": when(infiltration).then(c.site_area * when(low).then(0.01).otherwise(0.02)),
        "separation_required": when(standards).then(_cases(c.source_area, SEPARATIONS)),
        "protective_area_width": when(standards & new).then(width),
        "decision_due": when(applies).then(
            _looked_up(_AFTER_20, pl.coalesce(c.more_information_received, c.application_received))
        ),
        "start_notice_due": when(applies).then(_looked_up(_BEFORE_10, c.work_start)),
    }
    decided, not_applicable = pl.lit("decided", _STATUS), pl.lit("not_applicable", _STATUS)
    statuses = {f"{name}_status": when(c(name).is_null()).then(not_applicable).otherwise(decided) for name in values}
    return frame.with_columns(**values).with_columns(**statuses)
