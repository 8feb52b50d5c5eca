"""From a typed word to what the bar offers for it."""

from functools import cached_property

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.scoring import Scorer
from swiftish.predict.unknown.wordlist import ORDINARY_SIZE
from swiftish.spelling.capitals import is_shift_slip
from swiftish.spelling.completions import TELLING, Completer, called_for
from swiftish.spelling.corrections import Corrections
from swiftish.spelling.decision import AFTER_PAUSE, Candidate, Choices, Evidence, Policy, harm_of_correcting
from swiftish.spelling.extras import Extras
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.layouts import without_stray_key
from swiftish.spelling.literal import ALWAYS, SURE, Literal, LiteralScorer
from swiftish.spelling.readings import Reading
from swiftish.spelling.recasing import recased
from swiftish.text.capitals import like
from swiftish.text.tokens import fold, is_word, lower

HOPELESS = 0.05  # the margin of a correction that Space need not know of


class Speller:
    """Ranks the words that may have been meant, and decides whether Space puts one in."""

    def __init__(self, predictor: Predictor, knowledge: Knowledge) -> None:
        self.predictor, self.knowledge = predictor, knowledge
        self.literal, extras = LiteralScorer(predictor, knowledge), Extras(knowledge)
        self._completer, self._corrections = Completer(knowledge, extras), Corrections(knowledge, extras)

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
        return self.evidence(typed, prediction, policy, finished=finished, limit=limit).choices(policy, limit)

    def completions(self, typed: str, prediction: Prediction, limit: int) -> list[Candidate]:
        """The candidates that keep the typed letters (one or more) and add to them, in the same order."""
        return list(map(Candidate.of, self._completer.completions(typed, prediction, limit, exact=True)))

    def evidence(self, typed: str, prediction: Prediction, policy: Policy, *, finished: bool, limit: int) -> Evidence:
        """The readings that could reach a bar of so many words, which may be none, or matter to Space."""
        if not fold(typed):
            return Evidence(SURE, [])
        if not is_word(typed.rstrip("'’")):
            return self._with_stray_key(typed, prediction)
        id = self.knowledge.table.vocabulary.id(lower(typed))
        if id is None and self._is_held_shift(typed):
            evidence = self.evidence(typed.capitalize(), prediction, policy, finished=finished, limit=limit)
            return evidence._replace(readings=[one for one in evidence.readings if one.word[0] == typed[0].upper()])
        completions = [] if finished else self._completer.completions(typed, prediction, limit)
        literal = self.literal.evidence(typed, prediction, next(iter(completions), None))
        if finished and limit and literal is not SURE:
            longer = self._completer.completions(typed, prediction, 1)
            literal = self.literal.shortened(literal, typed, next(iter(longer), None))
        accented = list(self._corrections.accented(typed, prediction))
        readings = [*accented, *completions]
        if not finished and (len(completions) < limit or typed.endswith(("'", "’"))):
            readings += self._completer.possessive(typed, prediction)
        if len(typed) > 1 and not (finished and literal is SURE):
            own_score = 0.0 if id is None else prediction.probabilities.item(id)
            floor = _floor(readings, literal, own_score, policy, limit)
            corrections = self._corrections.of(typed, prediction, floor, limit, finished=finished)
            readings = _joined(readings, corrections, typed, prediction)
        sure = None if id is None else self._sure(typed, id, prediction, accented)
        return Evidence(literal, [one for one in readings if one.word != typed], sure)

    def _sure(self, typed: str, id: int, prediction: Prediction, accented: list[Reading]) -> Reading | None:
        """What a word of the base model must stand for, if not for itself."""
        usual = self.knowledge.table.unigrams.item(id)
        for reading in accented:
            if lower(reading.word) in self._corrections.with_umlauts(lower(typed)):
                return reading if reading.usual > fitted.FAR_COMMONER * usual and not prediction.uses(id) else None
        if typed == prediction.spelled(id):
            return None
        word = recased(typed, id, prediction, self.knowledge, self.literal.setting(prediction))
        return Reading(word, (), prediction.probabilities.item(id), usual) if word else None

    def _is_held_shift(self, typed: str) -> bool:
        """Whether the capitals are a slip, as in THnaks, and not a letter before a word, as in QString."""
        return is_shift_slip(typed) and self.knowledge.unknown.entry(lower(typed[1:])).size != ORDINARY_SIZE

    def _with_stray_key(self, typed: str, prediction: Prediction) -> Evidence:
        """Space gives `don;t` its apostrophe. `w9rld` only offers `world`: many a name has a digit in it."""
        readings = []
        for term in without_stray_key(lower(typed)):
            if (id := prediction.lexicon.id(term)) is not None and prediction.may_offer(id):
                word, chance = like(typed, prediction.form(id, "a")), prediction.probabilities.item(id)
                readings.append(Reading(word, (id,), chance, chance, ("CHANGE_BESIDE",)))
        return Evidence(SURE, readings, readings[0] if readings and ";" in typed else None)


def _joined(readings: list[Reading], corrections: list[Reading], typed: str, prediction: Prediction) -> list[Reading]:
    """Both. A short string is corrected into another language's word only if that fits far better than any other."""
    if len(typed) >= TELLING or not prediction.state.base.is_mixture:
        return readings + corrections
    strays = [one for one in corrections if any(map(prediction.is_stray, one.ids))]
    at_home = readings + [one for one in corrections if one not in strays]
    return at_home + called_for(strays, at_home)


def _floor(readings: list[Reading], literal: Literal, own_score: float, policy: Policy, limit: int) -> float:
    """The score under which a correction would neither reach the bar nor sway Space."""
    scores = sorted(map(Reading.score, readings), reverse=True) + [0.0] * (limit + 1)  # an empty slot scores 0
    best = max(scores[0], own_score * fitted.STOPPED)
    for_bar = max(scores[limit - 1], best * fitted.FAR_FETCHED) if limit else ALWAYS
    if literal is SURE:
        return for_bar
    for_space = max(scores[0] * policy.stopping, literal.floor(harm_of_correcting(literal) * HOPELESS))
    return min(for_bar, for_space)
