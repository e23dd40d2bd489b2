"""Checkers for the bundled ordinances, written by `ordc compile --to python`: `from ordc.checkers import bellevue`."""
