"""Trends, comparisons, and a restaurant over time."""
