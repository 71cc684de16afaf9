"""A view's docstring is its entry in the published schema."""
