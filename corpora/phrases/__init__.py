"""Builds the phrases of German, French and Spanish. See ../README.md."""
