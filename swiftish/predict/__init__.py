"""Mixes the base, personal and neural models: context in, next-word probabilities out."""
