"""Checkers for the bundled ordinances, generated when the package is built: `from ordc.checkers import bellevue`."""
