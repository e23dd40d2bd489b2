"""The decision graph as Polars expressions. It mirrors `ordc.run`, a column at a time."""
