"""The recipe for swiftish/data/spelling.list and misspellings.list."""
