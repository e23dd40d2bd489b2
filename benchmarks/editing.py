"""How soon `ordc lsp` answers an edit to Bellevue, as a share of the time of a cold `ordc check`.

    python benchmarks/editing.py

Each edit types a fault. The clock runs, in the client, from sending the edit until diagnostics that hold that fault
arrive. Cold checks are run between the edits, so that both meet the same load.
"""

import asyncio
import os
import platform
import subprocess
import sys
import time
from statistics import median

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from ordc.base.bundled import locate
from ordc.editor.server.open_files import PAUSE

ROUNDS = 9
URI = "file:///bellevue.ord"
ORDC = [sys.executable, "-m", "ordc"]
EDITS = {
    "a misspelt name in a rule": ("land disturbance < 5 acres", "land disturbence < 5 acres"),
    "a wrong unit in a rule": ("land disturbance < 5 acres", "land disturbance < 5 feet"),
    "a half-typed line": ("  outcome: design duties,", "  rule: design duties includes\n  outcome: design duties,"),
    "a misspelt name in an example": ("  given land disturbance is", "  given land disturbence is"),
    "a broken citation in the prose": ("protective areas of § 400-46C(4)", "protective areas of § 400-46C(44)"),
}


class Editor:
    def __init__(self, text):
        self.text, self.version = text, 1
        self.answers = asyncio.Queue()
        self.client = LanguageClient("benchmark", "1")
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.answers.put_nowait(params))

    async def open(self):
        await self.client.start_io(*ORDC, "lsp")
        await self.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        self.client.initialized(types.InitializedParams())
        item = types.TextDocumentItem(URI, "ord", 1, self.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self.answer()

    async def close(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def position(self, offset):
        return types.Position(self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1)

    async def answer(self):
        while (params := await self.answers.get()).version != self.version:
            pass
        return params.diagnostics

    async def edit(self, old, new):
        """The seconds until the first answer, and that answer."""
        start = self.text.index(old)
        span = types.Range(self.position(start), self.position(start + len(old)))
        self.text, self.version = self.text.replace(old, new, 1), self.version + 1
        document = types.VersionedTextDocumentIdentifier(self.version, URI)
        params = types.DidChangeTextDocumentParams(document, [types.TextDocumentContentChangePartial(span, new)])
        began = time.perf_counter()
        self.client.text_document_did_change(params)
        found = await self.answer()
        return time.perf_counter() - began, found


def cold_check():
    began = time.perf_counter()
    subprocess.run([*ORDC, "check", str(locate("bellevue"))], check=True, capture_output=True)
    return time.perf_counter() - began


async def main():
    editor = Editor(locate("bellevue").read_text(encoding="utf-8"))
    await editor.open()
    cold, whole, busy, first = [], [], [], {name: [] for name in EDITS}
    for _ in range(ROUNDS):
        cold.append(cold_check())
        for name, (old, new) in EDITS.items():
            seconds, found = await editor.edit(old, new)
            assert found, f"the first answer missed {name}"
            first[name].append(seconds)
            _, found = await editor.edit(new, old)
            assert not found, found
        old, new = next(iter(EDITS.values()))
        await asyncio.sleep(PAUSE + 0.05)
        busy.append((await editor.edit(old, new))[0])
        await editor.answer()
        began = time.perf_counter()
        await editor.edit(new, old)
        await editor.answer()
        whole.append(time.perf_counter() - began - PAUSE)
    await editor.close()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, medians of {ROUNDS}")
    rows = {"a cold ordc check": cold, **first, "a misspelt name, during a whole check": busy}
    for name, times in (rows | {"the whole check and every example, less the pause": whole}).items():
        print(f"{name:<52}{median(times) * 1000:6.0f} ms{median(times) / median(cold):7.2f}")


if __name__ == "__main__":
    asyncio.run(main())
