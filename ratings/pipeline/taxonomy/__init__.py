"""Changing the tree of aspects and its weights."""
