"""swiftish ngram: the textbook algorithms, and base models of your own."""

import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click

from swiftish.archives import decode
from swiftish.cli import ngram_models
from swiftish.cli.lines import complain
from swiftish.errors import SwiftishError
from swiftish.ngram.rows import is_counts
from swiftish.ngram.textbook import tallies
from swiftish.ngram.textbook.corpus import Corpus, Step
from swiftish.text.clitics import textbook_tokens
from swiftish.text.display import printable

LARGEST_CORPUS = 200_000_000  # bytes

command = click.Group(
    help="The textbook algorithms, and base models of your own.", commands=[ngram_models.build, ngram_models.export]
)
corpus_option = click.option(
    "--corpus", metavar="C", default="alice", help="A text file, a saved counts table, or alice."
)
text_argument = click.argument("text", metavar="[TEXT]", nargs=-1)


def load_corpus(source: str, order: int) -> Corpus:
    """What `--corpus` names. Text is counted up to this order; a table has the orders that it has."""
    if source.lower() == "alice":
        return tallies.alice()
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
        if len(data := file.read(LARGEST_CORPUS + 1)) > LARGEST_CORPUS:
            raise SwiftishError(f"{source} is over {LARGEST_CORPUS // 10**6} MB; use `swiftish ngram build` for it")
    if not (text := decode(data)).strip() or "\0" in text:
        raise SwiftishError(f"{source} holds no text, or is binary; give a text file, a counts table or alice")
    return tallies.read(text, source) if is_counts(text) else Corpus.of(text, order)


@command.command()
@text_argument
def tokenize(text: Sequence[str]) -> None:
    """Print the tokens of TEXT, or of each line of standard input."""
    for line in [" ".join(text)] if text else decode(sys.stdin.buffer.read()).splitlines():
        print(printable(" ".join(textbook_tokens(line))))


@command.command()
@corpus_option
@click.option("-n", "--order", "n", metavar="N", type=click.IntRange(1), default=1, help="Tokens in an n-gram.")
@click.option("--after", metavar="WORDS", default="", help="Only n-grams that begin with these.")
@click.option("--top", metavar="K", type=click.IntRange(1), help="Only the commonest K.")
@click.option("--all", "lower_orders", is_flag=True, help="Every order up to N: a table for --corpus.")
def count(corpus: str, n: int, after: str, top: int | None, lower_orders: bool) -> None:
    """Print n-grams and their counts, commonest first."""
    counted, context = load_corpus(corpus, n), textbook_tokens(after)
    orders = range(min(len(context) + 1, n) if lower_orders else n, n + 1)
    for ngrams in [counted.ngrams(order, context, top) for order in orders]:
        sys.stdout.writelines(map(printable, tallies.write(ngrams)))


@command.command()
@text_argument
@corpus_option
@click.option("-n", "--order", "n", metavar="N", type=click.IntRange(1), default=2, help="Tokens in an n-gram.")
@click.option("--length", metavar="M", type=click.IntRange(1), help="Extend TEXT to M tokens.")
@click.option("--backoff-to", metavar="K", type=click.IntRange(1), default=1, help="Back off no lower than order K.")
@click.option("--explain", is_flag=True, help="Show the counts behind each step.")
def predict(text: Sequence[str], corpus: str, n: int, length: int | None, backoff_to: int, explain: bool) -> None:
    """Extend TEXT by the counts. It adds the commonest token after the last N-1."""
    if backoff_to > n:
        raise SwiftishError(f"backing off goes down from order {n}; choose a --backoff-to of at most that")
    tokens = textbook_tokens(" ".join(text))
    length = length or len(tokens) + 1
    counted = load_corpus(corpus, needed := min(n, length))
    if counted.order < needed:
        complain(f"{corpus} has counts up to {counted.order}-grams only, so longer contexts count as unseen")
    for step in islice(counted.steps(tokens, n, backoff_to), max(length - len(tokens), 0)):
        if explain:
            print(printable(_explanation(step)))
        if step.word is None:
            context = " ".join(tokens[-backoff_to + 1 :])
            print(printable(" ".join(tokens)))
            raise SwiftishError(f"nothing found after {context!r} at order {backoff_to}; try a lower --backoff-to")
        tokens.append(step.word)
    print(printable(" ".join(tokens)))


def _explanation(step: Step) -> str:
    lines = []
    for context, followers in step.lookups:
        counts = "  ".join(f"{word} {times}" for word, times in followers[:5])
        outcome = f"{counts}  ->  {step.word}" if followers else "unseen"
        if not followers and context != step.lookups[-1].context:
            outcome += ", so back off"
        lines.append(f"{len(context) + 1}-gram  [{' '.join([*context, '_'])}]  {outcome}")
    return "\n".join(lines)
