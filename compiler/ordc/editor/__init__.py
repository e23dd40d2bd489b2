"""Tools for the people who edit a source: its layout, its numbering and a language server."""
