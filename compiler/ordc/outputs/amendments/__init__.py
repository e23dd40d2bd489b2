"""What an amendment does: in words, in effect, on the record and on paper. `compare` puts the four together."""
