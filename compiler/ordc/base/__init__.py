"""What every stage shares: places, messages, limits and files."""
