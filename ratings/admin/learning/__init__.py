"""Pages for retraining, for teaching a new aspect, and for suggested aspects."""
