"""Every page of the site, in the order of its menu."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ordc.base.words import listed
from ordc.outputs.site.about import about
from ordc.outputs.site.comparison import comparison
from ordc.outputs.site.figure_pages import figure_pages
from ordc.outputs.site.findings import findings_page
from ordc.outputs.site.interview import concepts
from ordc.outputs.site.outline import Group, Page, flattened
from ordc.outputs.site.rendering import render, volume_page
from ordc.outputs.site.text_pages import TextPages
from ordc.outputs.site.volume import Volume
from ordc.text.document.coverage import coverage


def site_name(volumes: Sequence[Volume]) -> str:
    villages = {volume.program.jurisdiction for volume in volumes}
    if len(villages) == 1 and all(villages):
        return villages.pop()
    return listed([volume.name for volume in volumes]) if len(volumes) < 3 else "Local ordinances"


def site_pages(volumes: Sequence[Volume], name: str, findings: bool) -> list[Page | Group]:
    """The top level is the row of tabs: one for each ordinance, or for each part of a lone one."""
    own = {volume.id: list(_volume_pages(volume, volumes, findings)) for volume in volumes}
    ways = {id: [page for page in flattened(items) if page.blurb] for id, items in own.items()}
    compared = comparison(volumes)
    home = render("home.html", volumes=volumes, name=name, ways=ways, compared=compared, about=about)
    outline: list[Page | Group] = [Page("index", "Home", home, "Home")]
    outline += [Group(volume.name, own[volume.id]) for volume in volumes] if volumes[1:] else own[volumes[0].id]
    if compared:
        title = "Side by side"
        outline.append(
            Page("compare", title, render("compare.html", title=title, volumes=volumes, compared=compared), "Compare")
        )
    addresses = (
        each.address for volume in volumes for each in volume.document.provisions if each.depth and not each.instrument
    )
    search = render("search.html", title="Search", volumes=volumes, example=next(addresses, ""))
    return [*outline, Page("search", "Search", search)]


def _volume_pages(volume: Volume, volumes: Sequence[Volume], findings: bool) -> Iterator[Page | Group]:
    text = TextPages(volume)
    contents, sections = text.contents(), list(text.sections())
    if volumes[1:]:
        yield contents
    else:
        sections.insert(0, contents)
    if volume.program.outcomes:
        yield _interview_page(volume, volumes)
    if sections:
        yield Group("The ordinance", sections)
    yield from figure_pages(volume)
    if volume.glossary.terms or volume.explanations.all:
        yield text.glossary()
    if findings:
        yield findings_page(volume)


def _interview_page(volume: Volume, volumes: Sequence[Volume]) -> Page:
    meanings = set(concepts(volume.program).values())
    page = volume_page(
        volume,
        "check.html",
        "Does this apply to my project?",
        label="Check a project",
        blurb="Answer the questions, and see what is required.",
        untouched=[address for address, state in coverage(volume.document).items() if state == "untouched"],
        others=[
            each
            for each in volumes
            if each is not volume and each.program.outcomes and meanings.intersection(concepts(each.program).values())
        ],
    )
    return replace(page, wide=True)
