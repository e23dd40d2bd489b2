"""From parsed lines to the decision graph. `lower.py` lists the passes in order."""
