"""The words of a text that could name an aspect."""

from sklearn.feature_extraction.text import CountVectorizer

content_words = CountVectorizer(stop_words="english", token_pattern=r"\b[^\W\d]{3,30}\b").build_analyzer()
