"""The language server. Only `protocol.py`, `open_files.py` and `positions.py` speak the protocol."""
