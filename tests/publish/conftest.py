import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support.websites import SHEDS, hostile_source

SCREENS = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 360, "height": 740}}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def web_root(tmp_path_factory):
    return tmp_path_factory.mktemp("web")


@pytest.fixture(scope="session")
def build(ordc, web_root):
    """Each site goes under a prefix, as on GitHub Pages."""

    def run(name, *arguments):
        done = ordc("site", *arguments, "-o", web_root / "town" / name)
        assert done.exit_code == 0, done.output
        return web_root / "town" / name

    return run


@pytest.fixture(scope="session")
def sheds(build):
    return build("sheds", SHEDS)


@pytest.fixture(scope="session")
def code(build):
    """A folder of chapters."""
    return build("code", SHEDS.parent / "alder")


@pytest.fixture(scope="session")
def villages(build):
    return build("villages", "bellevue", "somerset")


@pytest.fixture(scope="session")
def yards(build, tmp_path_factory):
    """Sources with lists, with no plain words, and with a rule that can divide by zero."""
    fees = tmp_path_factory.mktemp("fees") / "fees.ord"
    rules = "  fact: lots, a number\n  outcome: share, money\n  rule: share is $5 / lots\n"
    rules += "  outcome: fee, money\n  rule: fee is $5\n"
    fees.write_text(f"ordinance: Fees\n  id: fees\n\n§ 1-1. Fees.\n\nPay $5.\n\n{rules}", "utf-8")
    return build("yards", SHEDS.with_name("yards.ord"), SHEDS.parents[2] / "examples" / "parking" / "parking.ord", fees)


@pytest.fixture(scope="session")
def hostile_sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    for id in ("one", "two"):
        (folder / f"{id}.ord").write_text(hostile_source(id), encoding="utf-8")
    return [folder / "one.ord", folder / "two.ord"]


@pytest.fixture(scope="session")
def by_zensical(build, hostile_sources):
    pytest.importorskip("zensical")
    project = build("by-zensical", SHEDS, *hostile_sources, "--no-build")
    subprocess.run([sys.executable, "-m", "zensical", "build"], cwd=project, check=True, capture_output=True)
    return project / "public"


@pytest.fixture(scope="session")
def hostile(build, hostile_sources):
    return build("hostile", SHEDS, *hostile_sources)


@pytest.fixture(scope="session")
def served(web_root):
    """The address at which a file under the web root is served."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=web_root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield lambda file: f"http://127.0.0.1:{server.server_port}/{file.relative_to(web_root).as_posix()}"
        server.shutdown()


# Playwright keeps an event loop running, which must be gone before other tests start their own.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("there is no chromium on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a file or an address. The test fails on any console error, failed request or request to another host."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(where, screen="desktop", scheme="light", fragment="", **options):
        context = browser.new_context(viewport=SCREENS[screen], color_scheme=scheme, reduced_motion="reduce", **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.route(lambda url: not url.startswith(("file:", "blob:", "data:", "http://127.0.0.1:")), refuse)
        page = context.new_page()
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto((where.as_uri() if isinstance(where, Path) else where) + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
