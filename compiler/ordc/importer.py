"""Turning a real document into a source, from Python. The work is done in `ordc.text.importer`."""

from ordc.text.importer import Guess, Imported, Progress, SetAside, import_document

__all__ = ["Guess", "Imported", "Progress", "SetAside", "import_document"]
