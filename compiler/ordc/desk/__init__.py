"""The desk: ordc in a browser. `building` makes the page's folder; `work` is what the page asks of Python there."""
