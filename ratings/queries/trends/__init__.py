"""Trends, read from the snapshot and from each restaurant's stored sums."""
