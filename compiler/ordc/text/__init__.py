"""The words of the law: real files turned into sources, a source's outline and citations, and their checks."""
