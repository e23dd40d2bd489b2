"""The rules of twelve.ord, written again for each peer."""
