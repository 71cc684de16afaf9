"""The Eatery paper's own way of reading (sections 3.2, 4.3 and 4.4), kept to measure the default reader against."""
