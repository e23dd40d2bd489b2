"""The decision graph as a DMN 1.3 model."""
