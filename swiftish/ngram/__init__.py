"""Counting, smoothing and storing n-grams."""
