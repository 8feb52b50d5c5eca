"""The one model of strings that the base model lacks: rare words, jargon, names and new coinages."""
