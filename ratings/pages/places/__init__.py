"""A restaurant, its dishes, and the sentences behind their numbers."""
