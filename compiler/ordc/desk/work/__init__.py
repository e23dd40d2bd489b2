"""What the page asks of Python. Every function takes text or bytes, and keeps nothing that the page needs back."""
