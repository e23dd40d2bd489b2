"""Finds the line that a writer most likely meant, where theirs has an error."""
