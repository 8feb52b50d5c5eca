"""Build the lists of right and wrong spellings, after the English table: python -m corpora.spelling"""

import argparse
from pathlib import Path

from platformdirs import user_cache_path

from corpora.spelling import errors, sources, words
from swiftish.ngram.catalogue import ENGLISH
from swiftish.ngram.table import Table

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--cache", type=Path, default=user_cache_path("swiftish-corpora"), help="for cspell's packages")
sources.fetch_cspell(cache := parser.parse_args().cache)
vocabulary = Table.load(ENGLISH).vocabulary
misspellings = errors.listed(vocabulary, cache)
errors.build(misspellings)
words.build(vocabulary, misspellings, cache)
