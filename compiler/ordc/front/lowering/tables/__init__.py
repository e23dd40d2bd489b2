"""`table:` lines, with their cells typed below them or printed above."""
