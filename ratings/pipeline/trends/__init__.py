"""Trends in two steps: rating a restaurant stores its sums, and a snapshot adds up the sums of all of them."""
