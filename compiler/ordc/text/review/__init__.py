"""Reviewing a text as a clerk does: any kind of file, its official wording and a list of corrections."""
