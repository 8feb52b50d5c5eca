"""The three suggestions, and whether Space takes the first."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from swiftish.keyboard.draft import Draft, Edit
from swiftish.keyboard.next_word import next_words
from swiftish.keyboard.place import CLOSING, Word, chunk_before, in_code, wants_word, word_at
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import CONTEXT, Predictor
from swiftish.settings import Settings
from swiftish.spelling.speller import Speller
from swiftish.text.capitals import capitalise, like
from swiftish.text.tokens import MARKS, fold, lower

_JOINS = re.compile(r"""(?:^|\s)["'“‘«(\[]*\Z|[/-]\Z""")  # a word goes straight after this


@dataclass(frozen=True)
class Bar:
    suggestions: tuple[str, ...]  # best first: the middle, left and right slots
    space: str | None  # what Space puts in, or None for a plain space
    start: int  # a suggestion replaces the text from here
    stop: int  # to here
    typed: str  # that text, as far as the cursor
    prediction: Prediction | None = None

    @property
    def ghost(self) -> str:
        """The rest of Space's word, where it carries on from what is typed."""
        if self.space and self.space not in MARKS and fold(self.space[: len(self.typed)]) == fold(self.typed):
            return self.space[len(self.typed) :]
        return ""

    def edit(self, text: str, suggestion: str) -> Edit:
        """How a suggestion goes into the text: a mark closes up, and a word stands apart."""
        start, before = self.start, text[max(0, self.start - 80) : self.start]
        if start == self.stop and suggestion in MARKS:
            start -= len(before) - len(before.rstrip(" "))
        elif start == self.stop and not _JOINS.search(before):
            suggestion = " " + suggestion
        return Edit(start, self.stop, suggestion)


class Suggester:
    """Works out the bar for a draft."""

    def __init__(self, predictor: Predictor, speller: Speller) -> None:
        self.predictor, self.speller = predictor, speller
        self.comment = ""  # lines that start with this are not context

    def bar(self, draft: Draft, settings: Settings, *, typed_from: int | None, mashed: int | None) -> Bar:
        """`typed_from`: where typing the word at the cursor began, unless it is old. `mashed`: see `next_words`."""
        may_act = settings.space != "plain" and not in_code(draft)
        chunk, typing = chunk_before(draft), typed_from is not None
        if typing and may_act and (expansion := _expand(chunk, settings.shortcuts)):
            return Bar((expansion,), expansion, draft.cursor - len(chunk), draft.cursor, chunk)
        if (word := word_at(draft, typed_from)) and (bar := self._for_word(draft, word, settings, typing and may_act)):
            return bar
        writing = mashed is None  # a mashed sentence is the user's own, so the transformer stays out of it
        prediction = self.predictor.start(self.context(draft, draft.cursor), use_cache=writing).distribution(
            neural=writing
        )
        suggestions = tuple(word for word, _ in next_words(prediction, mashed)[:3])
        adds = may_act and settings.space == "predict" and wants_word(draft)
        space = suggestions[0] if adds and suggestions else None
        return Bar(suggestions, space, draft.cursor, draft.cursor, "", prediction)

    def context(self, draft: Draft, position: int) -> str:
        text = draft.text[max(0, position - CONTEXT) : position]
        if self.comment:
            return "\n".join(line for line in text.split("\n") if not line.startswith(self.comment))
        return text

    def _for_word(self, draft: Draft, word: Word, settings: Settings, may_act: bool) -> Bar | None:
        prediction = self.predictor.predict(self.context(draft, word.start))
        whole = word.typed + word.rest
        candidates, replace = self.speller.choose(whole, prediction, finished=bool(word.closing))
        words = [candidate.word for candidate in candidates]
        if word.rest:  # inside an old word: other spellings of it, then other endings
            others = (prediction.form(id, word.typed) for id in prediction.completions(word.typed, 4))
            words = [other for other in dict.fromkeys([*words, *others]) if other != whole]
        replace &= may_act and word.is_prose and not word.rest
        if settings.auto_capitals and may_act and word.is_prose and not word.rest and prediction.opens_sentence:
            words = list(dict.fromkeys(map(capitalise, words if replace else [whole, *words])))
            replace = words[0] != whole
            words = [other for other in words if other != whole]
        if word.closing and not replace:
            return None  # that word is done: on to the next
        suggestions = tuple(other + word.closing for other in words[:3])
        typed, stop = word.typed + word.closing, draft.cursor + len(word.rest)
        return Bar(suggestions, suggestions[0] if replace else None, word.start, stop, typed, prediction)


def _expand(chunk: str, shortcuts: Mapping[str, str]) -> str | None:
    """A shortcut's text, with the capital and the punctuation that it was typed with."""
    if chunk in shortcuts:
        return shortcuts[chunk]
    word = chunk.lstrip("\"'“‘(").rstrip(CLOSING)
    text = shortcuts.get(word) or shortcuts.get(lower(word))
    return chunk.replace(word, text if word in shortcuts else like(word[0], text), 1) if text else None
