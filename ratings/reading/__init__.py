"""Text to opinions and dish mentions."""
