"""Tokens, capitals and secrets: pure functions on strings."""
