"""A written determination for one site: what it says, and the template and formats that it is written in."""
