"""Decision trees, the map of cross-references and the table of thresholds: data and drawings for the site."""
