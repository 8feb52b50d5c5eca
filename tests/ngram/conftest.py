import io
import sys
from typing import NamedTuple

import pytest

from swiftish.cli import main

ARPA = """\
\\data\\
ngram 1=6
ngram 2=4
ngram 3=2

\\1-grams:
-1.5\t<unk>
-99\t<s>\t-0.5
-0.8\t</s>
-0.6\ttea\t-0.25
-0.7\thot\t-0.125
-0.9\tcafé

\\2-grams:
-0.3\t<s> hot\t-0.2
-0.2\thot tea\t-0.1
-0.4\ttea </s>
-1\thot café

\\3-grams:
-0.1\t<s> hot tea
-0.05\thot tea </s>

\\end\\
"""


class Result(NamedTuple):
    out: str
    err: str
    failure: str  # the message that it stopped with


@pytest.fixture
def arpa():
    return ARPA


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command line in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["swiftish", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(*capsys.readouterr(), str(exit.value.code or ""))

    return run


@pytest.fixture(scope="session")
def sums():
    """The total probability after each listed n-gram, and after some contexts that are not listed."""

    def sums(table):
        ids = range(len(table.vocabulary))
        contexts = [[], *([id, id] for id in ids)]
        contexts += [row for level in range(table.trie.order - 1) for row in table.trie.ngrams(level).tolist()]
        return [float(table.distribution(context).sum()) for context in contexts]

    return sums
