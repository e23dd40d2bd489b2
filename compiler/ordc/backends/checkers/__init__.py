"""Stand-alone checkers in Python and JavaScript, and a schema of the facts, from the decision graph."""
