"""Base models for other languages, from word frequencies and counted phrases."""
