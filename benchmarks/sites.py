"""Seeded sites for the benchmarks, as bare values. Half of the quantities are whole, and half have two decimals."""

import random
from datetime import date, timedelta

OUTCOMES = (
    "article_applies", "tss_reduction_required", "phosphorus_reduction_required", "tss_standard",
    "peak_control_required", "peak_curve_number", "infiltration_required", "infiltration_area_cap",
    "separation_required", "protective_area_width", "decision_due", "start_notice_due",
)  # fmt: skip
CHOICES = {
    "project_type": (
        "one or two family dwelling", "agricultural activity", "agricultural production", "silviculture",
        "mill and crush", "underground utility", "other",
    ),
    "development_type": ("new development", "redevelopment", "routine maintenance"),
    "watershed": ("East River", "Bower Creek", "Baird Creek"),
    "predevelopment_cover": ("woodland", "grassland", "cropland"),
    "soil_group": ("A", "B", "C", "D"),
    "source_area": (
        "commercial parking or road", "residential arterial road", "roof to subsurface practice",
        "roof to surface practice", "other",
    ),
}  # fmt: skip
WATERS = (
    "resource water", "stream", "lake", "highly susceptible wetland", "less susceptible wetland", "other wetland",
    "concentrated flow channel",
)  # fmt: skip
FIRST_DAY, DAYS = date(2025, 1, 1), 3 * 365


def _quantity(rng, most, places=2):
    """With other `places` than two, none is whole; with `None`, each has all the digits of a float."""
    if places == 2 and rng.random() < 0.5:
        return rng.randint(0, most)
    return rng.uniform(0, most) if places is None else round(rng.uniform(0, most), places)


def _day(rng):
    return FIRST_DAY + timedelta(rng.randrange(DAYS))


def sites(count, seed=0, places=2):
    """Sites for twelve.ord. Most are covered and new, so that most rules run."""
    rng = random.Random(seed)

    def site():
        facts = {name: rng.choice(choices) for name, choices in CHOICES.items()}
        return facts | {
            "project_type": rng.choice([facts["project_type"], "other"]),
            "development_type": rng.choice([facts["development_type"], "new development"]),
            "in_common_plan": rng.random() < 0.3,
            "runoff_hazard_found": rng.random() < 0.05,
            "land_disturbance": _quantity(rng, 300_000, places),
            "impervious_disturbance": _quantity(rng, 120_000, places),
            "site_area": _quantity(rng, 500_000, places),
            "connected_imperviousness": _quantity(rng, 100, places),
            "tss_reduction_achieved": _quantity(rng, 100, places),
            "soil_infiltration_rate": _quantity(rng, 3, places),
            "adjacent_waters": [water for water in WATERS if rng.random() < 0.2],
            "wetland_width": _quantity(rng, 400, places),
            "channel_drainage_area": _quantity(rng, 10_000_000, places),
            "application_received": _day(rng),
            "more_information_received": _day(rng) if rng.random() < 0.3 else None,
            "work_start": _day(rng),
        }

    return [site() for _ in range(count)]


def elmwood_sites(count, seed=0):
    rng = random.Random(seed)
    return [
        {
            "hard_surface": _quantity(rng, 60_000),
            "project_type": rng.choice(["home", "home", "farm", "forestry", "utility", *["business"] * 5]),
            "land_disturbance": _quantity(rng, 400_000),
            "part_of_subdivision": rng.random() < 0.5,
            "flood_risk_found": rng.random() < 0.05,
            "approval_date": _day(rng),
            "canopy_kept": _quantity(rng, 40),
            "nearby_waters": [water for water in ("lake", "stream", "wetland") if rng.random() < 0.35],
            "wetland_width": _quantity(rng, 800),
            "soil_group": rng.choice("ABC"),
            "tree_size": rng.choice(["small", "large"]),
            "application_received": _day(rng),
            "more_information_received": _day(rng) if rng.random() < 0.3 else None,
        }
        for _ in range(count)
    ]
