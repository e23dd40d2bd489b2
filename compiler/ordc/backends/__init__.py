"""The decision graph in other forms: checkers in Python and JavaScript, Polars, Z3 and DMN."""
