"""Taking part: accounts, reviews, flags, and trying the reader on a text."""
