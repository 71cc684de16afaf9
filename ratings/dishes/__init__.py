"""Mentions to menu items, and dish names to categories."""
