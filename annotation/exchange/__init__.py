"""Accepted labels to files and back."""
