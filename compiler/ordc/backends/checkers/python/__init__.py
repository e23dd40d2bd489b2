"""The Python checker: `evaluate` as straight-line code, and `decide` through a copy of the interpreter."""
