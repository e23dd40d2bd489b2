"""As a careful programmer would write them for speed: floats, tables of dates, and no check of the facts."""

from datetime import timedelta

from sites import DAYS, FIRST_DAY

from ordc.graph.calendar import Calendar, add_business_days, add_months

CALENDAR = Calendar(weekdays=frozenset({5, 6}), federal=True)
_EVERY_DAY = [FIRST_DAY + timedelta(offset) for offset in range(DAYS)]
AFTER_20 = {day: add_business_days(CALENDAR, day, 20) for day in _EVERY_DAY}
BEFORE_10 = {day: add_business_days(CALENDAR, day, -10) for day in _EVERY_DAY}
_SIX_MONTHS = {day: add_months(day, 6) for day in _EVERY_DAY}
_JULY_2025 = FIRST_DAY.replace(month=7)

_MEADOW = {"A": 30, "B": 58, "C": 71, "D": 78}
CURVE_NUMBERS = {"grassland": _MEADOW, "cropland": _MEADOW, "woodland": {"A": 30, "B": 55, "C": 70, "D": 77}}
SEPARATIONS = {
    "commercial parking or road": 5,
    "residential arterial road": 5,
    "roof to subsurface practice": 1,
    "roof to surface practice": None,
    "other": 3,
}
_PIT_DEPTHS = {"small": {"A": 24, "B": 24, "C": 36}, "large": {"A": 36, "B": 42, "C": 48}}


class Twelve:
    __slots__ = (
        "article_applies", "decision_due", "infiltration_area_cap", "infiltration_required", "peak_control_required",
        "peak_curve_number", "phosphorus_reduction_required", "protective_area_width", "separation_required",
        "start_notice_due", "tss_reduction_required", "tss_standard",
    )  # fmt: skip


def twelve(
    *, project_type, development_type, land_disturbance, impervious_disturbance, in_common_plan, watershed,
    tss_reduction_achieved, predevelopment_cover, soil_group, connected_imperviousness, site_area,
    soil_infiltration_rate, source_area, adjacent_waters, wetland_width, channel_drainage_area, application_received,
    work_start, runoff_hazard_found=False, more_information_received=None,
):  # fmt: skip
    applies = tss = phosphorus = verdict = peak = curve = volume = cap = separation = width = due = notice = None
    if runoff_hazard_found or not (
        project_type in {"agricultural activity", "silviculture", "mill and crush"}
        or (project_type == "one or two family dwelling" and land_disturbance < 43560 and not in_common_plan)
    ):
        applies = True
        due = AFTER_20[more_information_received or application_received]
        notice = BEFORE_10[work_start]
    if applies and not (
        project_type == "underground utility"
        or (project_type == "agricultural production" and impervious_disturbance < 100000)
    ):
        new = development_type == "new development"
        separation = SEPARATIONS[source_area]
        if impervious_disturbance >= 20000 or land_disturbance >= 43560:
            routine = development_type == "routine maintenance"
            if not routine or land_disturbance >= 217800:
                tss, phosphorus = (80, 60) if new else (40, 30)
                verdict = "met" if tss_reduction_achieved >= tss else "needs judgment"
            if not routine:
                peak, curve = True, CURVE_NUMBERS[predevelopment_cover][soil_group]
            if new and source_area != "residential arterial road" and soil_infiltration_rate >= 0.6:
                if connected_imperviousness <= 40:
                    volume, cap = 90, site_area * 0.01
                else:
                    volume, cap = 75 if connected_imperviousness <= 80 else 60, site_area * 0.02
        if new and adjacent_waters:
            if "resource water" in adjacent_waters or "highly susceptible wetland" in adjacent_waters:
                width = 75
            elif "stream" in adjacent_waters or "lake" in adjacent_waters or "other wetland" in adjacent_waters:
                width = 50
            elif "less susceptible wetland" in adjacent_waters:
                width = min(max(wetland_width * 0.1, 10), 30)
            elif channel_drainage_area > 5662800:
                width = 10
    found = Twelve()
    found.article_applies = applies
    found.tss_reduction_required = tss
    found.phosphorus_reduction_required = phosphorus
    found.tss_standard = verdict
    found.peak_control_required = peak
    found.peak_curve_number = curve
    found.infiltration_required = volume
    found.infiltration_area_cap = cap
    found.separation_required = separation
    found.protective_area_width = width
    found.decision_due = due
    found.start_notice_due = notice
    return found


class Elmwood:
    __slots__ = (
        "buffer_width", "canopy_required", "canopy_standard", "decision_due", "permit_fee", "permit_lapses",
        "permit_required", "pit_depth",
    )  # fmt: skip


def elmwood(
    *, hard_surface, project_type, land_disturbance, part_of_subdivision, approval_date, canopy_kept, nearby_waters,
    wetland_width, soil_group, tree_size, application_received, flood_risk_found=False, more_information_received=None,
):  # fmt: skip
    required = canopy = verdict = buffer = depth = fee = due = lapses = None
    if flood_risk_found or not (
        project_type in {"farm", "forestry"}
        or (project_type == "home" and land_disturbance < 43560 and not part_of_subdivision)
    ):
        required = True
        fee = round(max(land_disturbance * (50 / 43560), 200), 2)
        due = AFTER_20[more_information_received or application_received]
        lapses = _SIX_MONTHS[approval_date]
        if "lake" in nearby_waters or "stream" in nearby_waters:
            buffer = 50
        if "wetland" in nearby_waters:
            buffer = min(max(wetland_width * 0.1, buffer or 10), 60)
        if project_type != "utility":
            depth = _PIT_DEPTHS[tree_size][soil_group]
            if hard_surface >= 20000:
                canopy = 25 if project_type != "business" else 10 if approval_date < _JULY_2025 else 15
                verdict = "met" if canopy_kept >= canopy else "needs judgment"
    found = Elmwood()
    found.permit_required = required
    found.canopy_required = canopy
    found.canopy_standard = verdict
    found.buffer_width = buffer
    found.pit_depth = depth
    found.permit_fee = fee
    found.decision_due = due
    found.permit_lapses = lapses
    return found
