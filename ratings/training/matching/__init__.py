"""Builds the weights of the `svm` and `ranker` matchers. Needs scikit-learn, and no torch."""
