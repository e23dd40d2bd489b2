"""Gives a source the words of a newer text, and keeps its formal lines and comments with their provisions."""

from ordc.editor.updating.update import Update, imported_for, update, update_from_bytes

__all__ = ["Update", "imported_for", "update", "update_from_bytes"]
