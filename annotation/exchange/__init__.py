"""Importing what `annotation.exports` writes."""
