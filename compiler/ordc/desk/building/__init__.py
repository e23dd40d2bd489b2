"""Makes the static folder that holds the desk, and serves it to this computer."""
