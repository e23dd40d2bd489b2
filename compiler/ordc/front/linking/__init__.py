"""Several sources as one: those that `uses:` names, and the chapters of a code."""
