"""Space's decision among the typed word, its completions and its corrections."""

from itertools import islice
from typing import NamedTuple

from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.spelling.candidates import SLOTS, Candidate, Candidates
from swiftish.spelling.capitals import is_first_person, is_shift_slip
from swiftish.spelling.coinages import POSSESSIVE
from swiftish.spelling.keeping import ALWAYS, Keeping
from swiftish.spelling.novelty import Novelty
from swiftish.spelling.typos import Typos
from swiftish.text.capitals import TITLE, style
from swiftish.text.tokens import fold, lower

DOUBT = 1.5  # what it costs to make a typo into another wrong word, where fixing it gains 1
HARM = 12.0  # and to correct a name or a short word that was right
LONG = 7  # letters; so long a string is seldom next to a word by chance
SHORTENED = 5e-4  # that a word is cut short on purpose, before punctuation
EVERYDAY = 1e-5  # odd capitals on a rarer word than this may be meant
COMMON = 1e-4  # a word as common as this is never completed
NO_PRONOUN = 3e-4  # where `I` is less likely than this, `i` is a letter


class Choices(NamedTuple):
    words: list[str]  # up to three, best first, with their capitals; none is what was typed
    replace: bool  # whether Space puts in the first


class Speller:
    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self._table = predictor, predictor.base.table
        languages = list(self._table.facts.get("languages") or [])
        self._is_english = "en" in languages
        self._candidates = Candidates(self._table, languages)
        self._novelty = Novelty(self._table, languages)
        self._typos = Typos(predictor, self._candidates, self._novelty)
        self.keeping = Keeping(predictor, self._novelty, self._typos)

    def choose(self, typed: str, prediction: Prediction, *, finished: bool = False) -> Choices:
        """What to offer for a typed word. A `finished` one, which punctuation follows, is not completed."""
        return decide(typed, *self.weigh(typed, prediction, finished=finished))

    def is_slip(self, term: str, uses: int = 1) -> bool:
        """Whether a word that the base model lacks, with so many uses, is more likely a typo than a new word."""
        return self._typos.is_slip(term, uses)

    def weigh(self, typed: str, prediction: Prediction, *, finished: bool) -> tuple[float, list[Candidate]]:
        """What speaks for leaving the word alone, and for each replacement."""
        if not fold(typed):
            return ALWAYS, []
        rivals = self._candidates.of(typed, prediction, finished=finished)
        if recased := self._recased(typed, prediction):
            return 0.0, [Candidate(ALWAYS, recased, ()), *rivals]
        kept = self.keeping.weight(typed, prediction)
        if kept == ALWAYS and (title := self._own_title(typed, rivals, prediction)):
            return 0.0, [title._replace(score=ALWAYS), *rivals]
        kept += self._nickname(typed, rivals, prediction)
        if finished:
            kept += _shortened(typed, prediction)
        stem, ending = typed[:-2], typed[-2:]
        if self._is_english and kept < ALWAYS and lower(ending) == "'s" and stem.isalpha() and len(stem) > 3:
            for score, word, ids, _ in self._candidates.of(stem, prediction, finished=True):
                if word.isalpha():  # few possessives are words of the base model
                    rivals.append(Candidate(score * POSSESSIVE, word + ending, ids))
        return kept, rivals

    def _own_title(self, typed: str, rivals: list[Candidate], prediction: Prediction) -> Candidate | None:
        """A capital inside a sentence shows that a word is not meant as itself: The Hitch, for Hitchhiker's Guide."""
        best, id = max(rivals, default=None), self._table.vocabulary.id(lower(typed))
        if not (best and best.completes and style(typed) == TITLE) or id is None or prediction.opens_sentence:
            return None
        is_plain = self._table.vocabulary.form(id).islower() and self._table.unigrams[id] < COMMON
        is_theirs = prediction.counts_by_order and best.ids[0] in prediction.counts_by_order[0].ids
        is_title = prediction.form(best.ids[0], "a")[0].isupper() and len(best.word) > len(typed) + 2
        return best if is_plain and is_theirs and is_title and not prediction.uses(id) else None

    def _nickname(self, typed: str, rivals: list[Candidate], prediction: Prediction) -> float:
        """Where a name would fit, so would a shorter one that it begins with, as far as that is in use: Kat, Katie."""
        best = max(rivals, default=None)
        if not (best and best.completes and style(typed) == TITLE) or prediction.uses(id := best.ids[0]):
            return 0.0
        if prediction.personal.lexicon.is_own(id) or not prediction.form(id, "a").istitle():
            return 0.0
        share = self._novelty.at_least(lower(typed)) / self._table.unigrams.item(id)
        return float(HARM * share * prediction.probabilities.item(id))

    def _recased(self, typed: str, prediction: Prediction) -> str | None:
        """The word with other capitals, where its own are surely not meant: THe, i, london."""
        if (id := self._table.vocabulary.id(term := lower(typed))) is None:
            return None
        word = prediction.form(id, term)
        if is_shift_slip(typed) and style(word) <= TITLE and self._table.unigrams[id] > EVERYDAY:
            return typed.capitalize()
        if not (self._is_english and typed.islower() and style(word) == TITLE and prediction.may_offer(id)):
            return None
        is_pronoun = is_first_person(word) and (len(term) > 1 or prediction.probabilities[id] > NO_PRONOUN)
        needs_capital = is_pronoun or (len(term) > 3 and self._novelty.is_only_a_name(term))
        return typed.capitalize() if needs_capital and self.keeping.foreign_odds(prediction) < 0.1 else None


def _shortened(typed: str, prediction: Prediction) -> float:
    """The chance that a longer word was cut short on purpose, which is then no slip of some other word."""
    for id in islice(prediction.ranked(typed), 1):
        if len(prediction.personal.lexicon.term(id)) > len(typed) + 1:
            return SHORTENED * float(prediction.probabilities[id])
    return 0.0


def decide(typed: str, kept: float, rivals: list[Candidate]) -> Choices:
    best: dict[str, Candidate] = {}
    for rival in sorted(rivals, reverse=True):
        if rival.word != typed:
            best.setdefault(rival.word, rival)
    if not best:
        return Choices([], False)
    first, *others = best.values()
    # Someone who stops early has seen the middle slot, so one completion is no argument against another.
    against = sum(other.score for other in others if not (first.completes and other.completes))
    harm = 1 if first.completes or (len(typed) >= LONG and typed.islower()) else HARM
    return Choices(list(best)[:SLOTS], first.score > harm * kept + DOUBT * against)
