"""Turns a real document into a source: blocks, then sections, then an outline, then a text that is read back."""

from ordc.text.importer.blocks import Guess, Progress, SetAside
from ordc.text.importer.pipeline import Imported, import_bytes, import_document

__all__ = ["Guess", "Imported", "Progress", "SetAside", "import_bytes", "import_document"]
