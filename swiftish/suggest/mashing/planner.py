"""Chooses the sentence that mashing Space reveals."""

import math
import random
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice

import numpy as np

from swiftish.parameters import mashing as chosen
from swiftish.personal.model import UserModel
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor, State
from swiftish.suggest.mashing import splicing
from swiftish.suggest.mashing.rules import mashed_words, sentence_so_far, tokens_in
from swiftish.suggest.mashing.sentences import OwnSentences, Sentence, ngrams
from swiftish.suggest.next_word import next_words, spaced
from swiftish.suggest.place import SENTENCE_BREAK
from swiftish.text.capitals import capitalise
from swiftish.text.secrets import is_near_secret
from swiftish.text.tokens import STOPS, terms

type Plan = tuple[str, ...]  # words and marks, as they are written, up to a stop

LONGEST = 60  # tokens, at which a sentence is cut off
RESCORED, JUDGED = 12, 5  # the best candidates that the base model scores, and of those the transformer
BEAM = 4  # hypotheses kept, without a sentence of the user's to go by
SEARCHED = 40  # tokens of one run, after which such sentences are chains of the likeliest word
_RUN_SENTENCE = re.compile(r"(?:.*[.!?] )?\S+?(?=,? )", re.DOTALL)  # up to the first word of a run's last sentence


class Planner:
    """A sentence's first word is a cheap guess. The rest is found by search, once, and then handed out."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._plan = lru_cache(4)(lambda text, around, said, _models: self._search(self._state(text, around), said))

    def rest(self, before: str, run: str, surroundings: str = "") -> Plan:
        """What is left of the sentence, after a `run` of text that Space added to what was there `before`."""
        if not (opened := _RUN_SENTENCE.match(run)) or run.endswith(tuple(f"{stop} " for stop in STOPS)):
            return tuple(islice(self._openers(self._state(before + run, surroundings), run), 1))
        models = self._predictor.personal, self._predictor.personal.version, bool(self._predictor.refiner)
        plan = self._plan(f"{before}{opened[0]} ", surroundings, f"{opened[0]} ", models)
        return plan[len(terms(run[opened.end() :])) :]

    def sentences(self, start: str = "", chance: random.Random | None = None) -> Iterator[str]:
        """Different sentences that open with `start`. The first is what mashing gives.

        Each later one takes the next best first word or, with `chance`, draws every word by its probability.
        """
        opening = self._state(start.strip() and start.strip() + " ")
        seen: dict[str, None] = {}
        firsts = self._drawn(opening, chance) if chance else _distinct(self._openers(opening, ""))
        for attempt, first in enumerate(firsts):
            state = opening.advance(first)
            if first not in STOPS:
                said = " ".join([*list(seen)[-4:], first]) + " "
                for token in self._chain(state, 1, chance) if chance else self._search(state, said):
                    state = state.advance(token)
            if (sentence := state.text.rstrip()) not in seen:
                seen[sentence] = None
                yield sentence
            elif attempt > len(seen) + 20:
                return

    def _state(self, text: str, surroundings: str = "") -> State:
        return self._predictor.start(text, surroundings=surroundings, use_cache=False)

    def _openers(self, state: State, run: str) -> Iterator[str]:
        """The first word of a plan, then the next best, and so on. Some may come twice."""
        prediction, own = state.distribution(neural=False), _own(state.personal)
        if state.text and not run:  # as the bar has it for someone who is writing
            yield from (word for word, _ in next_words(self._predictor.start(state.text).distribution(), 1))
        elif not state.is_near_secret:
            said = {terms(words[0])[0] for sentence in SENTENCE_BREAK.split(run) if (words := sentence.split())}
            for rank in range(len(own.openers)):
                ids = splicing.best_openers(own)[rank : rank + 1] if rank else own.openers[:1]
                fresh = (id for id in ids if prediction.lexicon.term(id) not in said and prediction.may_offer(id))
                yield from map(prediction.form, fresh)
            yield from (word for word, _ in mashed_words(prediction, tokens_in(run))[:1])
        yield from map(prediction.form, filter(prediction.may_offer, prediction.ranked()))

    def _drawn(self, state: State, chance: random.Random) -> Iterator[str]:
        words, scores = zip(*mashed_words(state.distribution(neural=False), 0), strict=True)
        return (chance.choices(words, scores)[0] for _ in count())

    def _search(self, state: State, said: str) -> Plan:
        """The rest of the sentence that the state is in, repeating no phrase of what has been `said`."""
        plan: list[str] = []
        run = min(tokens_in(said), len(state.ids) - 1)
        while len(sentence_so_far(prediction := state.distribution(neural=False))) > 1 and len(plan) < LONGEST:
            word, score = mashed_words(prediction, run + len(plan))[0]
            if score < chosen.SET_PHRASE or word in STOPS:
                break
            plan.append(word)
            state = state.advance(word)
        run += len(plan)
        rest = self._spliced(prediction, said)
        return (*plan, *(rest or (self._beam(state, run) if run < SEARCHED else self._chain(state, run))))

    def _spliced(self, prediction: Prediction, said: str) -> Plan:
        """The rest of the best sentence that can be made of the user's own, if there is one."""
        own, start, find = _own(prediction.personal), tuple(sentence_so_far(prediction)), prediction.lexicon.id
        stale = set(ngrams([find(each) or 0 for each in terms(said)], 4))
        earlier = tuple(prediction.ids[-len(start) - 3 : -len(start)].tolist())
        scores = splicing.candidates(own, start) if start and not prediction.state.is_near_secret else {}
        usable = (
            each
            for each in sorted(scores, key=scores.__getitem__, reverse=True)
            if stale.isdisjoint(ngrams(earlier + each, 4))
            and all(id == own.comma or prediction.may_offer(id) for id in each[len(start) : -1])
            and not _nears_secret(prediction, each[len(start) : -1])
        )
        scores = {each: scores[each] + self._fluency(each) for each in islice(usable, RESCORED)}
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:JUDGED]
        if len(best) > 1 and (refiner := self._predictor.refiner):
            texts = [_written([prediction.spelled(id) for id in each]) for each in best]
            for each, log in zip(best, refiner.log_probabilities(texts) or (), strict=False):
                scores[each] += chosen.TRANSFORMER * log / len(each)
        return tuple(map(prediction.spelled, max(best, key=scores.__getitem__, default=())[len(start) :]))

    def _fluency(self, sentence: Sentence) -> float:
        """How well each token follows from the earlier ones, for the base model, which knows no habit of the user's."""
        base, history, lifts = self._predictor.base, [self._predictor.personal.lexicon.start], []
        p = np.empty(len(base.marginal), np.float32)
        for id in sentence:
            base.distribution(history, p)
            lifts.append(math.log((p.item(id) + 1e-12) / (base.marginal.item(id) + 1e-12)) if id < len(p) else 0.0)
            history.append(id)
        mean, worst, ending = sum(lifts) / len(lifts), min(lifts[1:]), lifts[-1]
        return chosen.MEAN_FLUENCY * mean + chosen.WORST_FLUENCY * worst + chosen.ENDING_FLUENCY * ending

    def _beam(self, state: State, mashed: int) -> Plan:
        """Beam search for the likeliest way to finish the sentence."""
        beam: list[tuple[float, Plan, State]] = [(0.0, (), state)]
        finished: list[tuple[float, Plan]] = []
        while beam and len(beam[0][1]) < LONGEST:
            longer = [
                (score + math.log(min(chance, 1)) + chosen.WORD_BONUS, (*plan, word), state)
                for score, plan, state in beam
                for word, chance in mashed_words(state.distribution(neural=False), mashed + len(plan))[:BEAM]
            ]
            longer = sorted(longer, key=lambda each: -each[0])[: BEAM - len(finished)]
            finished += [(score, plan) for score, plan, _ in longer if plan[-1] in STOPS]
            beam = [(score, plan, state.advance(plan[-1])) for score, plan, state in longer if plan[-1] not in STOPS]
        return max(finished)[1] if finished else self._chain(state, mashed)

    def _chain(self, state: State, mashed: int, chance: random.Random | None = None) -> Plan:
        """The likeliest word, or one drawn by chance, again and again."""
        plan: list[str] = []
        while len(plan) < LONGEST:
            words, scores = zip(*mashed_words(state.distribution(neural=False), mashed + len(plan)), strict=True)
            plan.append(chance.choices(words, scores)[0] if chance else words[0])
            if plan[-1] in STOPS:
                return tuple(plan)
            state = state.advance(plan[-1])
        return (*plan, ".")


def _nears_secret(prediction: Prediction, ids: Sentence) -> bool:
    """Whether any of these words would stand where a secret may: nothing of the user's is offered there."""
    words = [prediction.spelled(id) for id in ids]
    before = prediction.text.rstrip(" ")
    return any(is_near_secret(f"{before}{spaced(words[:place])} ") for place in range(len(words)))


def _distinct(words: Iterator[str]) -> Iterator[str]:
    seen: set[str] = set()
    for word in words:
        if word not in seen:
            seen.add(word)
            yield word


def _own(personal: UserModel) -> OwnSentences:
    return _own_at(personal, personal.version)


@lru_cache(1)
def _own_at(personal: UserModel, version: int) -> OwnSentences:
    return OwnSentences(personal)


def _written(tokens: list[str]) -> str:
    return capitalise(spaced(tokens).lstrip())
