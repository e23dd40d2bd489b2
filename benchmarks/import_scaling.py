"""How the time and memory of an import grow with the size of a code.

Usage: python benchmarks/import_scaling.py [txt|md|html|docx]...

Each size runs in a process of its own. The peer is markdown-it-py, parsing the same words as Markdown.
"""

import html
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

MEGABYTES = (1, 2.5, 5, 10)
SENTENCE = "The owner of lot {lot} shall keep each walk, drain and fence in repair, as section {cited} requires."
MEASURE = """
import json, resource, sys, time
from markdown_it import MarkdownIt
from ordc.importer import import_document
started = time.process_time()
provisions = len(import_document(sys.argv[1]).document.provisions)
seconds = time.process_time() - started
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
started = time.process_time()
MarkdownIt().parse(open(sys.argv[2], encoding="utf-8").read())
print(json.dumps([provisions, seconds, peak, time.process_time() - started]))
"""
MARKERS = ("(a)", "(b)", "(1)", "(2)", "a.", "b.", "(3)", "(c)", "(d)", "(e)", "(f)", "(g)", "(h)", "(i)")


def code(size):
    """The paragraphs of an invented code of about `size` bytes."""
    count = 0
    while size > 0:
        chapter, section = divmod(count, 40)
        count += 1
        number = f"{chapter + 1}-{section + 1}"
        words = " ".join([SENTENCE.format(lot=count, cited=f"{chapter + 1}-1(b)(2)")] * 2)
        paragraphs = [f"Sec. {number}. - Upkeep.", *(f"{marker} {words}" for marker in MARKERS), "(Ord. No. 5, 1-2-03)"]
        size -= sum(map(len, paragraphs))
        yield from paragraphs


def write(path, paragraphs):
    if path.suffix == ".docx":
        body = "".join(f"<w:p><w:r><w:t>{html.escape(text)}</w:t></w:r></w:p>" for text in paragraphs)
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(
                "word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
            )
    elif path.suffix == ".html":
        path.write_text("".join(f"<p>{html.escape(text)}</p>\n" for text in paragraphs), encoding="utf-8")
    else:
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")


def main():
    print("format  MB of text  provisions  CPU s  s per MB  peak MB  time as a multiple of markdown-it-py's")
    for suffix in sys.argv[1:] or ["txt"]:
        for megabytes in MEGABYTES:
            with tempfile.TemporaryDirectory() as folder:
                paths = Path(folder, f"code.{suffix}"), Path(folder, "peer.md")
                for path in paths:
                    write(path, code(megabytes * 10**6))
                measured = subprocess.run([sys.executable, "-c", MEASURE, *paths], stdout=subprocess.PIPE, check=True)
            provisions, seconds, peak, peer = json.loads(measured.stdout)
            timing = f"{seconds:7.1f}{seconds / megabytes:10.2f}"
            print(f"{suffix:8}{megabytes:10}{provisions:12,}{timing}{peak:9.0f}{seconds / peer:7.1f}")


if __name__ == "__main__":
    main()
