"""A predictive keyboard for the terminal."""
