"""Deciding a table of sites, one a row."""
