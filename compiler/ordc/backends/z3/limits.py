"""How far a proof goes unless it is told otherwise."""

TIMEOUT = 120.0
"""The seconds that a whole run may take."""

ITEMS = 3
"""The most items that a list has in the sites that are tried."""
