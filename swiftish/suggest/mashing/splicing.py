"""New sentences from old: the start of one and the end of another, joined on words that they share.

A chain of likely next words forgets how its sentence began. One joint, made where both sentences are at the same
point of their grammar, keeps the whole well formed. Nothing here parses: the joint is judged by what the two share.
"""

from collections.abc import Iterator
from functools import lru_cache

from swiftish.parameters import mashing as chosen
from swiftish.suggest.mashing.sentences import LONGEST, SHORTEST, OwnSentences, Sentence, ngrams

LATEST_JOINT = 8  # tokens into the sentence
SHORTEST_SPLICE = 7  # tokens; a shorter one is a stock phrase


def candidates(own: OwnSentences, start: Sentence) -> dict[Sentence, float]:
    """Whole sentences that open so, each with its typicality and what speaks for its joint, summed."""
    hosts = [sentence for sentence in own.plain if sentence[: len(start)] == start and len(sentence) > len(start)]
    found = {
        host: chosen.STOCK_PHRASE * max(0, SHORTEST_SPLICE - len(host))
        for host in hosts
        if SHORTEST <= len(host) <= LONGEST and not _repeats(host)
    }
    for host in hosts:
        for spliced, soundness in _splices(own, host, len(start)):
            if spliced not in own.written and SHORTEST_SPLICE <= len(spliced) <= LONGEST and not _repeats(spliced):
                found[spliced] = max(found.get(spliced, soundness), soundness)
    return {sentence: own.typicality(sentence) + score for sentence, score in found.items()}


@lru_cache(1)
def best_openers(own: OwnSentences) -> list[int]:
    """The usual first word, then the others in the order of the best sentence that each opens."""
    best = {id: max(scores.values()) for id in own.openers[1:] if (scores := candidates(own, (id,)))}
    return [*own.openers[:1], *sorted(best, key=best.__getitem__, reverse=True)]


def _splices(own: OwnSentences, host: Sentence, earliest: int) -> Iterator[tuple[Sentence, float]]:
    asks = host[-1] == own.question
    for cut in range(max(3, earliest), min(len(host) - 1, LATEST_JOINT + 1)):
        if own.comma in host[cut:]:
            continue  # its first part may depend on a clause that would be lost
        is_weak = all(map(own.is_small_word, host[cut - 2 : cut]))
        for donor, place in own.after_pair[host[cut - 2 : cut]]:
            ending = donor[place:]
            if len(ending) < 3 or ending[0] == host[cut] or own.comma in ending:
                continue
            if asks != (donor[-1] == own.question) or (asks and donor[0] != host[0]):
                continue  # a question's first word decides what it leaves out
            shared = 2
            while shared < min(cut, place) and host[cut - shared - 1] == donor[place - shared - 1]:
                shared += 1
            if shared < cut:
                soundness = (
                    chosen.JOINT
                    + chosen.SHARED_WORD * min(shared, chosen.MOST_SHARED)
                    + chosen.SMALL_WORDS * (is_weak and shared == 2)
                    + chosen.OTHER_SUBJECT * (host[0] not in donor[:place])
                    + chosen.DISPLACED * abs(cut - place)
                    + chosen.UNSHARED * (cut - shared)
                )
                yield host[:cut] + ending, soundness


def _repeats(sentence: Sentence) -> bool:
    return len(set(ngrams(sentence, 2))) < len(sentence) - 1
