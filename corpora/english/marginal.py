"""How often the finished model expects each word, whatever the context.

The table's unigrams are what is left after backing off, in speech. The personal model needs the true rate to tell
which words a user favours.
"""

from pathlib import Path

import numpy as np

from swiftish.ngram.packing import pack, unpack
from swiftish.predict.base.model import Base
from swiftish.predict.base.student import FORMAT, SUFFIX
from swiftish.text.tokens import START, STOPS

TOKENS = 30_000
ENDS_MESSAGE = 0.5  # the chance that a sentence does


def add_to_student(table: Path) -> None:
    """Average the model's distributions over text that it writes itself."""
    base, chance = Base(table), np.random.default_rng(0)
    find = base.table.vocabulary.id
    history, stops = [find(START)], set(map(find, STOPS))
    p, total = np.empty_like(base.table.unigrams), np.zeros(len(base.table.unigrams))
    for _ in range(TOKENS):
        base.distribution(history[-30:], p)
        total += p
        cumulative = p.cumsum(dtype=float)
        history.append(int(cumulative.searchsorted(chance.random() * cumulative[-1])))
        if history[-1] in stops and chance.random() < ENDS_MESSAGE:
            del history[1:]
    arrays, shapes = unpack(table.with_suffix(SUFFIX), FORMAT)
    arrays["usual"] = np.log(np.maximum(total / TOKENS, 1e-30)).astype(np.float16)
    pack(table.with_suffix(SUFFIX), FORMAT, arrays, shapes | {"usual": [len(total)]})
