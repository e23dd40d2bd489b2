"""The interpreter's meaning for many sites at once, written over the small `algebra` that a back end supplies."""
