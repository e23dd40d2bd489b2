"""The decision graph as Polars expressions. It mirrors `ordc.interpreter`, a column at a time."""
