"""The pages of annotators and reviewers."""
