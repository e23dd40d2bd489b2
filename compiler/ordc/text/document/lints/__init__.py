"""The checks of the printed words, one kind of fault to a module."""
