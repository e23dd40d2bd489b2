"""The language server. Only `protocol.py`, `desk.py` and `positions.py` speak the protocol."""
