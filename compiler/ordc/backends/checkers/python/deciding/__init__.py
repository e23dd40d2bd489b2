"""The rules of a Python checker's `decide`: one function that works a site out with any facts missing."""
