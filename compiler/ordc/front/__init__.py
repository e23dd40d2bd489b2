"""From formal lines to the decision graph: syntax, then lowering."""
