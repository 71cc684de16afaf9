"""Volunteers check the reader's work, and what they agree on corrects the site."""
