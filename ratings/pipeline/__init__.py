"""Store, read, match, rate: the only code that writes results."""
