"""Evaluating the graph for one site, and explaining the result. This package defines what a source means."""
