"""The bar while a word is being typed."""

import re
from functools import partial

from swiftish.parameters import suggest as fitted
from swiftish.predict.prediction import Prediction
from swiftish.spelling.decision import Policy
from swiftish.spelling.speller import Speller
from swiftish.suggest import endings
from swiftish.suggest.bar import Edit, Kind, Suggestion
from swiftish.suggest.context import Context
from swiftish.suggest.next_word import chance
from swiftish.suggest.place import Word
from swiftish.text.capitals import capitalise, like
from swiftish.text.tokens import term

# A word and its marks, with no space after them.
_UNSPACED = re.compile(r"""["“(]?([^\W\d_]{2,}(?:['’][^\W\d_]+)?)["”)]?[,.!?;:][”)]?""")

type Ranking = tuple[list[Suggestion], bool]  # best first, and whether Space takes the first


class CurrentWord:
    """Ranks what could stand in place of the word at the cursor."""

    def __init__(self, context: Context, word: Word, prediction: Prediction, speller: Speller) -> None:
        self._context, self._word, self._prediction, self._speller = context, word, prediction, speller
        self._whole = word.typed + word.rest

    def ranking(self, may_act: bool) -> Ranking:
        """Each suggestion keeps the marks that close the word. Without `may_act`, Space takes none."""
        word, needs_space = self._word, self._needs_space()
        ranked, is_armed = self._spellings()
        if not may_act or word.rest or not (word.is_prose or needs_space):
            is_armed = False
        elif ending := self._ending():
            ranked, is_armed = [ending, *ranked], self._is_one_word(ending)
        else:
            ranked, is_armed = self._tidied(ranked, is_armed, needs_space)
        distinct: dict[str, Suggestion] = {}
        for each in ranked:
            if each.edit.text != self._whole:
                distinct.setdefault(each.label, each.reworded(each.edit.text + word.closing))
        return list(distinct.values()), is_armed

    def _spellings(self) -> Ranking:
        """Completions and corrections."""
        context, word, prediction = self._context, self._word, self._prediction
        policy = Policy(context.in_flow, context.completes, context.caution)
        choices = self._speller.choose(
            self._whole, prediction, policy, finished=bool(word.closing), limit=context.slots
        )
        ranked = [
            self._as(each.word, Kind.COMPLETION if each.completes else Kind.CORRECTION, each.score)
            for each in choices.candidates
        ]
        if word.rest:  # inside an old word, other endings of its first part come next
            ids = prediction.completions(word.typed, context.slots + 1)
            ranked += [self._as(prediction.form(id, word.typed), Kind.COMPLETION) for id in ids]
        return ranked, choices.replace

    def _ending(self) -> Suggestion | None:
        context, typed, prediction = self._context, self._word.typed, self._prediction
        if context.picked is None or typed.lower() not in endings.ENDINGS or prediction.languages.get("en", 0) < 0.5:
            return None
        stem = context.text[context.picked : self._word.start].removesuffix(" ")
        is_shouted = stem.isupper() and typed.isupper()
        parts = (stem.lower(), typed.lower()) if is_shouted else (stem, typed)
        meant = partial(self._meant, context.picked)
        if text := endings.joined(*parts, lambda form: chance(prediction, form) > 0, meant):
            return Suggestion(Edit(context.picked, context.cursor, text.upper() if is_shouted else text), Kind.ENDING)
        return None

    def _meant(self, start: int, regular: str) -> list[str]:
        """The words of which this is a well-known misspelling, the likeliest at that place first."""
        before = self._speller.predictor.predict(self._context.before(start))
        forms = self._speller.knowledge.errors.listed(regular.lower())
        return [like(regular, form) for form in sorted(forms, key=partial(chance, before), reverse=True)]

    def _is_one_word(self, ending: Suggestion) -> bool:
        """Whether the joined word is likelier than its parts, which may be words too: `useless`, or `use less`."""
        typed, start = self._word.typed, ending.edit.start
        if typed.lower() not in endings.WORDS:
            return True
        before = self._speller.predictor.predict(self._context.before(start))
        stem = self._context.text[start : self._word.start].strip()
        return chance(before, ending.label) > chance(before, stem) * chance(self._prediction, typed)

    def _tidied(self, ranked: list[Suggestion], is_armed: bool, needs_space: bool) -> Ranking:
        """With the capital, and the space after a mark, that this typist leaves to the keyboard."""
        context, prediction = self._context, self._prediction
        leaves_capitals = (context.relies_on_bar or context.is_auto_spaced) and prediction.personal.capital_lead > -3
        needs_capital = (context.settings.auto_capitals or leaves_capitals) and prediction.opens_sentence

        def tidy(text: str) -> str:
            return " " * needs_space + (self._capitalised(text) if needs_capital else text)

        is_meant = not needs_space or chance(prediction, self._whole) > fitted.AFTER_MARK
        if not is_armed and is_meant and tidy(self._whole) != self._whole:
            ranked, is_armed = [self._as(self._whole, Kind.CORRECTION), *ranked], True
        return [each.reworded(tidy(each.edit.text)) for each in ranked], is_armed and is_meant

    def _capitalised(self, text: str) -> str:
        """A name with a capital inside it, such as `iPhone`, gets no other."""
        id = self._prediction.lexicon.id(term(text))
        usual = text if id is None else self._prediction.spelled(id)
        return usual if text.islower() and usual[:1].islower() and not usual.islower() else capitalise(text)

    def _needs_space(self) -> bool:
        """Whether it follows a known word and a mark, whose space has been left to the keyboard."""
        before = _UNSPACED.fullmatch(self._word.opening) if self._context.relies_on_bar else None
        return before is not None and chance(self._prediction, before[1]) > 0

    def _as(self, text: str, kind: Kind, score: float = 1.0) -> Suggestion:
        return Suggestion(Edit(self._word.start, self._context.cursor + len(self._word.rest), text), kind, score)
