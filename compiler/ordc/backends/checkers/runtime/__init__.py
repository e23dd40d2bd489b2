"""What a generated checker carries with it."""
