"""The sizes past which input is refused."""

MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_NESTING = 100
MAX_DIGITS = 100
"""In a number that someone writes."""
MAX_RESULT_DIGITS = 1000
"""In the numerator or denominator of a number that a rule works out."""
MAX_TABLE_CELLS = 100_000
MAX_FACT_FILE_BYTES = 10 * 1024 * 1024
