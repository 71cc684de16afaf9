"""Retraining, new aspects and suggested aspects: what is asked for, the work in the background, and what is live."""
