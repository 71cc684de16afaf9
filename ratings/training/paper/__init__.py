"""Builds the files of the paper's reader. Needs no torch."""
