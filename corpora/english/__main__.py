"""Build swiftish/data/english.table and english.student."""

import argparse
from pathlib import Path

import torch
from platformdirs import user_cache_path

from corpora.english import examples, marginal, ngrams, sphinx, teacher, training, words
from corpora.english.course import Course
from swiftish.ngram.catalogue import ENGLISH
from swiftish.predict.base.student import SUFFIX

BATCHES = 212


def main() -> None:
    parser = argparse.ArgumentParser("python -m corpora.english", description=__doc__)
    parser.add_argument("--cache", type=Path, default=user_cache_path("swiftish-corpora"), help="of the teacher's text")
    parser.add_argument("--batches", type=int, default=BATCHES, help="of that text, at 10,240 tokens each")
    parser.add_argument("--output", type=Path, default=ENGLISH, help="the table; the student goes beside it")
    options = parser.parse_args()
    torch.set_num_threads(1)  # so that sums come out the same on every run
    torch.set_flush_denormal(True)

    print("Tabulating Sphinx's n-grams", flush=True)
    spoken, pieces = sphinx.read(), teacher.pieces()
    ranks = {piece[1:]: rank for rank, piece in enumerate(pieces) if piece.startswith(" ")}
    table = ngrams.tabulate(words.choose(set(spoken.words), ranks), spoken)

    print(f"Writing the teacher's text to {options.cache}", flush=True)
    lessons = teacher.lessons(options.cache, options.batches)

    print("Training the student", flush=True)
    course = Course(examples.gather(lessons, pieces, table.vocabulary), table)
    training.save(training.train(course), course, options.output.with_suffix(SUFFIX))
    table.save(options.output)
    marginal.add_to_student(options.output)


if __name__ == "__main__":
    main()
