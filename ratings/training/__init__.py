"""Building the shipped models from labelled data. Only this package imports torch."""
