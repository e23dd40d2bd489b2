"""Formal lines, from text to syntax trees, by the grammar in `grammar/ord.lark`."""
