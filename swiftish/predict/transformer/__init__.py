"""Turns the transformer's tokens into words, and mixes them with the n-grams'. Start at `rescorer`."""
