"""Space's decision among the typed word, its completions and its corrections."""

from functools import cached_property
from itertools import islice
from typing import NamedTuple

from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.scoring import Scorer
from swiftish.predict.unknown.model import UnknownWordModel
from swiftish.predict.unknown.morphology import POSSESSIVE
from swiftish.spelling.candidates import Candidate, Candidates
from swiftish.spelling.capitals import is_first_person, is_shift_slip
from swiftish.spelling.literal import ALWAYS, LiteralScorer
from swiftish.spelling.typo_filter import TypoFilter
from swiftish.text.capitals import TITLE, style
from swiftish.text.tokens import fold, lower

DOUBT = 1.5  # what it costs to make a typo into another wrong word, where fixing it gains 1
HARM = 12.0  # and to correct a name or a short word that was right
LONG = 7  # letters; so long a string is seldom next to a word by chance
SHORTENED = 5e-4  # that a word is cut short on purpose, before punctuation
EVERYDAY = 1e-5  # odd capitals on a rarer word than this may be meant
IN_FLOW = 30.0  # how many times the evidence a completion needs, from a typist who has not looked
NO_PRONOUN = 3e-4  # where `I` is less likely than this, `i` is a letter


class Policy(NamedTuple):
    """How bold Space may be."""

    in_flow: bool = False  # the typist has not looked: fix clear typos, and complete only when nearly sure
    completes: bool = True  # without, Space only corrects
    caution: float = 1.0  # a completion needs so many times the usual evidence


AFTER_PAUSE = Policy()


class Choices(NamedTuple):
    """What to offer for a typed word."""

    candidates: list[Candidate]  # best first; none is what was typed
    replace: bool  # whether Space puts in the first


class Speller:
    """Ranks the words that may have been meant, and decides whether Space puts one in."""

    def __init__(self, predictor: Predictor, typo_filter: TypoFilter) -> None:
        self.predictor, self._table = predictor, predictor.base.table
        self._is_english = "en" in (self._table.metadata.get("languages") or [])
        self._candidates = Candidates(self._table, typo_filter.search, typo_filter.errors)
        self._unknown = UnknownWordModel(self._table)
        self.literal = LiteralScorer(predictor, self._unknown, typo_filter)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.predictor)

    def choose(
        self,
        typed: str,
        prediction: Prediction,
        policy: Policy = AFTER_PAUSE,
        *,
        finished: bool = False,
        limit: int = 3,
    ) -> Choices:
        """What to offer for a typed word. A `finished` one, which punctuation follows, is not completed."""
        return decide(typed, *self.weigh(typed, prediction, finished=finished, limit=limit), policy, limit)

    def completions(self, typed: str, prediction: Prediction, limit: int) -> list[Candidate]:
        """The candidates that keep the typed letters (one or more) and add to them, in the same order."""
        return self._candidates.completions(typed, prediction, limit, exact=True)

    def weigh(
        self, typed: str, prediction: Prediction, *, finished: bool, limit: int = 3
    ) -> tuple[float, list[Candidate]]:
        """What speaks for leaving the word alone, and for each replacement."""
        if not fold(typed):
            return ALWAYS, []
        rivals = self._candidates.of(typed, prediction, finished=finished, limit=limit)
        if recased := self._recased(typed, prediction):
            return 0.0, [Candidate(ALWAYS, recased, ()), *rivals]
        kept = self.literal.weight(typed, prediction)
        kept += self._nickname(typed, rivals, prediction)
        if finished:
            kept += _shortened(typed, prediction)
        stem, ending = typed[:-2], typed[-2:]
        if self._is_english and kept < ALWAYS and lower(ending) == "'s" and stem.isalpha() and len(stem) > 3:
            for score, word, ids, _ in self._candidates.of(stem, prediction, finished=True, limit=limit):
                if word.isalpha():  # few possessives are words of the base model
                    rivals.append(Candidate(score * POSSESSIVE, word + ending, ids))
        return kept, rivals

    def _nickname(self, typed: str, rivals: list[Candidate], prediction: Prediction) -> float:
        """Where a name would fit, so would a shorter one that it begins with, as far as that is in use: Kat, Katie."""
        best = max(rivals, default=None)
        if not (best and best.completes and style(typed) == TITLE) or prediction.uses(id := best.ids[0]):
            return 0.0
        if prediction.lexicon.is_own(id) or not prediction.form(id, "a").istitle():
            return 0.0
        share = self._unknown.at_least(lower(typed)) / self._table.unigrams.item(id)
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
        needs_capital = is_pronoun or (len(term) > 3 and self._unknown.is_only_a_name(term))
        return typed.capitalize() if needs_capital and self.literal.foreign_odds(prediction) < 0.1 else None


def _shortened(typed: str, prediction: Prediction) -> float:
    """The chance that a longer word was cut short on purpose, which is then no slip of some other word."""
    for id in islice(prediction.ranked(typed), 1):
        if len(prediction.lexicon.term(id)) > len(typed) + 1:
            return SHORTENED * float(prediction.probabilities[id])
    return 0.0


def decide(typed: str, kept: float, rivals: list[Candidate], policy: Policy = AFTER_PAUSE, limit: int = 3) -> Choices:
    best: dict[str, Candidate] = {}
    for rival in sorted(rivals, reverse=True):
        if rival.word != typed:
            best.setdefault(rival.word, rival)
    if not best:
        return Choices([], False)
    ranked = list(best.values())
    allowed = [one for one in ranked if policy.completes or not one.completes]
    if not allowed:
        return Choices(ranked[:limit], False)
    first = allowed[0]
    # Someone who stops early has seen the middle slot, so one completion is no argument against another.
    has_looked = first.completes and not policy.in_flow
    against = sum(other.score for other in ranked if other is not first and not (has_looked and other.completes))
    harm = 1 if len(typed) >= LONG and typed.islower() else HARM
    if first.completes:
        harm = policy.caution * (IN_FLOW if policy.in_flow else 1)
    return Choices(ranked[:limit], first.score > harm * kept + DOUBT * against)
