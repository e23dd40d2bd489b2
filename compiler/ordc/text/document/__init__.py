"""The outline of a source: its provisions, their words and their citations."""
