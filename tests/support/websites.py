"""Sources and checks for the tests of the published site."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html

SHEDS = Path(__file__).parents[1] / "publish" / "sheds.ord"

MARKUP = (
    "</script></title></svg><script>window.ran=1</script><img src=x onerror='window.ran=1'> <b id=injected>b</b> "
    "&lt <!-- ``` `code` ~~~ *star* [link](x.md) {{ 7*7 }} {% x %} (c) -- \\"
) + "n"


def hostile_source(id):
    """Markup wherever a source may hold free words."""
    quoted = f'{MARKUP} " onfocus="window.ran=1'
    return f"""ordinance: Title {id} {quoted}
  id: {id}
  jurisdiction: {id} {quoted}
  notice: {quoted} &amp;

ARTICLE I. <b id=injected>Start</b>

§ 1-1. Definitions {quoted}

"Shed <b id=injected>" means a hut. {quoted}

§ 1-2. Heading {quoted}

A. Words about a shed <b id=injected>, under § 1-1. {quoted}

  | Cell {quoted} | b |
  | c | d |

  fact: kind, one of "first {MARKUP}", "second"
    ask: Question {quoted}
  fact: size, a length in feet
  outcome: covered, yes or no
    label: Label {quoted}
  rule: covered is yes when kind is "first {MARKUP}"
  reading: Reading {quoted}
  require: size standard, that size < 3 feet
    unless excused by: Judge {quoted}
  outcome: papers, a checklist
  rule: papers includes "item {MARKUP}"
"""


def read_page(file):
    return lxml.html.fromstring(file.read_text(encoding="utf-8"))


def text_of(element):
    return " ".join(element.text_content().split())


def texts(file, path):
    return [text_of(found) for found in read_page(file).xpath(path)]


def faulty_links(site):
    """Links and files that lead nowhere, out of the site or from its root; and ids used twice on a page."""
    pages = {file: read_page(file) for file in site.rglob("*.html")}
    ids = {file: page.xpath("//@id") for file, page in pages.items()}
    faults = [(file.name, "repeated id") for file, own in ids.items() if len(set(own)) < len(own)]
    links = {
        (file.parent, link): file for file, page in pages.items() for link in page.xpath("//@href|//@src|//@action")
    }
    own = [(file, link) for file, page in pages.items() for link in page.xpath("//@href[starts-with(., '#')]")]
    for file, link in [*own, *((file, link) for (_, link), file in links.items())]:
        parts = urlsplit(link)
        target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
        target = target / "index.html" if target.is_dir() else target
        is_there = not parts.netloc and target.is_file() and site.resolve() in target.parents
        if parts.scheme != "data" and not (is_there and (not parts.fragment or parts.fragment in ids[target])):
            faults.append((file.name, link))
    return faults
