"""Whether Space changes a word.

It puts in the best reading if its score is over

    harm × the literal's score + DOUBT × the scores of the other words

which is when the change is expected to gain more than it costs. The harm is what it costs to change a right word.
"""

from typing import NamedTuple

from swiftish.parameters import spelling as fitted
from swiftish.spelling.literal import ALWAYS, Literal
from swiftish.spelling.readings import Reading


class Policy(NamedTuple):
    """How bold Space may be."""

    in_flow: bool = False  # the typist has not looked: fix clear typos, and complete only when nearly sure
    completes: bool = True  # without, Space only corrects
    caution: float = 1.0  # a completion needs so many times the usual evidence

    @property
    def stopping(self) -> float:
        """How likely the typist is to have stopped early, beside one who has looked at the bar."""
        return fitted.STOPPED_IN_FLOW if self.in_flow or not self.completes else 1.0


AFTER_PAUSE = Policy()


class Candidate(NamedTuple):
    """A word to offer."""

    score: float  # P(word | context) × P(typed | word)
    word: str  # with its capitals
    ids: tuple[int, ...]  # none if the lexicon lacks it
    completes: bool = False  # it only adds letters to those typed

    @classmethod
    def of(cls, reading: Reading) -> Candidate:
        return cls(reading.score(), reading.word, reading.ids, reading.completes)


class Choices(NamedTuple):
    """What to offer for a typed word."""

    candidates: list[Candidate]  # best first; none is what was typed
    replace: bool  # whether Space puts in the first


class Evidence(NamedTuple):
    """All the accounts of a typed string."""

    literal: Literal
    readings: list[Reading]  # a word may have several
    sure: Reading | None = None  # what it must be, by a rule that needs no weighing

    def choices(self, policy: Policy, limit: int) -> Choices:
        """The order is the same at any pace, except that Space's word comes first."""
        first = self.sure
        if not first and self.readings and self.literal.known < ALWAYS:
            margin, best = max(self.margins(policy))
            first = best if margin > 1 else None
        ranked = sorted(map(Candidate.of, self.readings), key=lambda candidate: -candidate.score)
        if first:
            ranked.insert(0, Candidate.of(first))
        words: dict[str, Candidate] = {}
        for candidate in ranked:
            words.setdefault(candidate.word, candidate)
        return Choices(list(words.values())[:limit], first is not None)

    def margins(self, policy: Policy) -> list[tuple[float, Reading]]:
        """For each word, how many times its score is what Space needs."""
        stopping, literal = policy.stopping, self.literal
        best: dict[str, tuple[float, Reading]] = {}
        for reading in self.readings:
            score = reading.score() * (stopping if reading.stops_early else 1)
            if score >= best.get(reading.word, (0.0,))[0]:
                best[reading.word] = score, reading
        total = sum(score for score, _ in best.values())
        completions = [score for score, reading in best.values() if reading.completes]
        kept, correcting, margins = literal.score(self.readings), harm_of_correcting(literal), []
        for score, reading in best.values():
            harm, others = correcting, total - score
            if reading.stops_early and not policy.completes:
                harm = ALWAYS
            elif reading.completes and policy.in_flow:
                harm = fitted.HARM_IN_FLOW * policy.caution
            elif reading.completes:
                # Someone who stops early has seen the first, so the other completions are no argument against it.
                harm = fitted.HARM_BY_COMPLETION * policy.caution if score == max(completions) else ALWAYS
                others = total - sum(completions)
            margins.append((score / (harm * (kept + 1e-30) + fitted.DOUBT * max(others, 0)), reading))
        return margins


def harm_of_correcting(literal: Literal) -> float:
    harm: float = fitted.HARM * fitted.HARM_BY_LENGTH ** (min(literal.length, 9) - 5)
    if literal.has_capital:
        harm *= fitted.HARM_TO_NAME
    return harm * fitted.HARM_TO_SURNAME if literal.is_surname else harm
