"""A site's facts: read from files, and checked against what an ordinance asks for."""
