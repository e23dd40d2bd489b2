"""Deciding one site: its facts, the interpreter and the result. This package defines what a source means."""
