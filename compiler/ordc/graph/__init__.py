"""The decision graph: the one form of an ordinance that every back end reads."""
