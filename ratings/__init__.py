"""Restaurants, their reviews, and the ratings read from them."""
