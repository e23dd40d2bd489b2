"""The list of corrections that a clerk hands to the governing body."""
