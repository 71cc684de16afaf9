"""Change over time, and figures across restaurants."""
