"""What the base model is shown of a text. For a token that it lacks, it gets one that behaves alike, or none."""

from functools import lru_cache

from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.personal.lexicon import Lexicon
from swiftish.text.tokens import is_emoji

HISTORY = 30  # tokens

# An empty stand-in is skipped, so that `well-` and `well "` go on as `well` does.
_MARKS = dict.fromkeys("-‐‑\"'“”‘’«»*_`$£€#@", "") | dict.fromkeys([*":;()–—", "--"], ",") | {"…": "."}
_ENGLISH = {"&": "and", "/": "or", "%": "percent", "r": "are", "n": "and"}


class StandIns:
    """Turns a context's ids into the base model's history."""

    def __init__(self, table: Table) -> None:
        self._find, self._size = table.vocabulary.id, len(table.vocabulary)
        self._is_english = table.metadata.get("languages") == ["en"]
        self.of = lru_cache(1 << 12)(self._choose)

    def history(self, ids: Array, lexicon: Lexicon) -> list[int]:
        """Where nothing stands in for a term, its id stays, and the base model takes it for UNKNOWN."""
        history: list[int] = ids[-HISTORY:].tolist()
        if max(history) < self._size:
            return history
        shown: list[int] = []
        for id in history:
            stand_in = self.of(lexicon.term(id)) if id >= self._size else None
            shown += [id] if stand_in is None else stand_in
        return shown or history

    def _choose(self, term: str) -> list[int] | None:
        """The ids shown for a term that the table lacks: one or none. None if nothing is like it."""
        if _MARKS.get(term) == "":
            return []
        terms = [_MARKS.get(term), "." if is_emoji(term) else None, term.removesuffix(".")]
        if self._is_english:
            terms += [_ENGLISH.get(term)]
            terms += [f"{term[:-cut]}'{term[-cut:]}" for cut in (1, 2)]  # dont, youre
            terms += ["his"] if term.endswith("'s") else []
        return next(([id] for other in terms if other and (id := self._find(other)) is not None), None)
