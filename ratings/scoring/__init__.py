"""Opinions to ratings."""
