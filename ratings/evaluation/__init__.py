"""Scores methods against labelled data."""
