"""The app with an audience in mind: a persona, the tour and the textbook's algorithm."""
