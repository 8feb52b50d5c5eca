"""Counts the n-grams of Alice's Adventures in Wonderland, for the textbook commands.

micromamba create -p nltk -c conda-forge nltk_data
python corpora/alice.py nltk/lib/nltk_data/corpora/gutenberg/carroll-alice.txt
"""

import gzip
import re
import sys
from pathlib import Path

from swiftish.ngram.textbook import tallies
from swiftish.ngram.textbook.corpus import Corpus

ORDER = 5


def prose(book: str) -> str:
    """The story, without this copy's title line, its rows of asterisks and the underscores that mark italics."""
    story = re.sub(r"[*_]", "", book.split("\n", 1)[1])
    # This copy opens and closes quotations with the apostrophe, where the book has two marks.
    return re.sub(r"'(?!\w)", "”", re.sub(r"""(?<!\w)'(?=[\w(])|(?<!\S)'""", "“", story))


if __name__ == "__main__":
    corpus = Corpus.of(prose(Path(sys.argv[1]).read_text("ascii")), ORDER)
    rows = [row for n in range(1, ORDER + 1) for row in tallies.write(corpus.ngrams(n))]
    tallies.ALICE.write_bytes(gzip.compress("".join(rows).encode(), mtime=0))
