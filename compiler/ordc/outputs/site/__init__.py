"""The published site: pages from jinja2 templates, put together by mkdocs. `build` is the place to start reading."""
