"""The recipe for the built-in English: `python -m corpora.english`. corpora/README.md describes it."""
