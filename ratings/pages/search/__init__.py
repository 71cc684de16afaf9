"""The home page and the search for restaurants."""
