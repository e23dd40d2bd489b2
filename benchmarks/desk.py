"""The desk in Chromium: its first load, and checking Bellevue there against checking it natively.

The checks take turns, and are timed by the CPU: in the browser, that of all its processes together.
"""

import json
import shutil
import tempfile
import threading
import time
import zlib
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from ordc.base.bundled import locate
from ordc.base.serving import Host
from ordc.desk.building.build import build
from ordc.desk.work.calls import call

ROUNDS = 4
LATER = ("pdf.zip", "prover.zip", "site.zip", ".ord", ".txt", ".ordc-site")
"""Fetched in the background, once the page is ready."""
WATCH = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) { window.worker = this; post.call(this, message); };
"""
CHECK = """(json) => new Promise((resolve) => {
  worker.addEventListener("message", ({ data }) => data.id === -1 && data.json && resolve(data.json));
  worker.postMessage({ id: -1, name: "review", json, blobs: [], needs: [] });
})"""


def seconds(run, clock=time.perf_counter) -> float:
    start = clock()
    run()
    return clock() - start


def answered(page, request: str) -> None:
    assert json.loads(page.evaluate(CHECK, request))["result"]["examples"]


def megabytes(files: list[Path]) -> str:
    sizes = [(len(data := file.read_bytes()), len(zlib.compress(data))) for file in files]
    return f"{sum(raw for raw, _ in sizes) / 1e6:.1f} MB ({sum(packed for _, packed in sizes) / 1e6:.1f} MB gzipped)"


def main(folder: Path) -> None:
    build(folder)
    files = [file for file in folder.rglob("*") if file.is_file()]
    print(f"first load: {megabytes([file for file in files if not file.name.endswith(LATER)])}")
    print(f"all, for use offline: {megabytes(files)}")
    with Host(folder, 0) as host, sync_playwright() as driver:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page, session = browser.new_page(), browser.new_browser_cdp_session()

        def browser_time() -> float:
            return sum(each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"])

        page.set_default_timeout(300_000)
        page.add_init_script(WATCH)
        idle = browser_time()
        shown = seconds(lambda: (page.goto(host.url), page.wait_for_selector("#welcome")))
        ready = shown + seconds(lambda: page.wait_for_selector("#jobs .job", state="detached"))
        print(f"over loopback: page shown in {shown:.1f} s, Python ready in {ready:.1f} s")
        print(f"the start took {browser_time() - idle:.1f} s of CPU")
        page.wait_for_selector("body[data-offline]")
        text = locate("bellevue").read_text(encoding="utf-8")
        native, there = [], []
        for round in range(ROUNDS):
            # Each text differs, so that nothing is remembered from the last.
            request = json.dumps({"draft": {"name": "bellevue.ord", "text": f"{text}# {round}\n"}})
            native.append(seconds(partial(call, "review", request), time.process_time))
            there.append(seconds(partial(answered, page, request), browser_time))
        host.shutdown()
    for name, here, inside in (("first", native[0], there[0]), ("best", min(native), min(there))):
        print(f"check Bellevue, with examples, {name}: {inside:.2f} s against {here:.2f} s, {inside / here:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
