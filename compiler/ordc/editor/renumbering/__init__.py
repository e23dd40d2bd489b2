"""Renumbers a source after provisions are inserted, deleted or moved. Start reading at `renumber.py`."""
