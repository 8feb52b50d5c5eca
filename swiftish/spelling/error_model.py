"""How likely a word is to be typed as some other string."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from swiftish.spelling.layouts import neighbours

# The chance of each kind of slip, at one place in a word and with one letter.
DROP, DROP_DOUBLE, DROP_APOSTROPHE = 1.5e-3, 8e-3, 0.1
ADD, ADD_NEIGHBOUR, ADD_VOWEL, ADD_ECHO, ADD_DOUBLE = 2e-5, 1e-4, 1.5e-4, 1.5e-4, 1.5e-3
CHANGE, CHANGE_BESIDE, CHANGE_ABOVE, CHANGE_VOWEL, CHANGE_ECHO = 1e-5, 5e-4, 8e-5, 3e-4, 5e-5
SWAP, SWAP_APART, SOUND, ENDING = 3e-3, 5e-5, 6e-4, 8e-3
FIRST_LETTER = 0.3  # it gets more care than the others
ANOTHER = 6.0  # one slip in a word makes the next likelier

# Above, an echo is a letter from elsewhere in the word. Below, each pair gets confused both ways.
_VOWELS = frozenset("aeiouy")
_SOUND_ALIKE = """
    c/s c/k s/z g/j t/d m/n f/v b/p t/s t/c c/q k/q c/x s/x u/w
    ph/f gh/f ough/u ough/o ough/ow ough/uff ight/ite igh/i eigh/a augh/o x/ks x/cs x/ct x/gs x/cks ti/sh ci/sh si/sh
    su/shu tu/chu qu/kw que/k que/ck ch/k ck/k cc/x ss/c sc/s kn/n wr/r ps/s pn/n dg/g dg/j ge/j ce/ss ed/t
    ie/y ey/y ee/y ee/i ea/i oo/u oo/ew ue/ew ou/ow eau/u eau/o au/o aw/o le/al le/il ur/er
"""
_ENDINGS = """
    ant/ent anc/enc abl/ibl abil/ibil er/or ar/er ar/or ary/ery ory/ery at/it tion/sion cial/tial cious/tious ous/us
    ally/ly ely/ly ies/ys ied/yed iness/yness ily/yly ing/eing able/eable es/s ede/eed our/or
"""


class ErrorModel:
    """Words and typed strings come folded.

    >>> chance = ErrorModel(["en"]).chance
    >>> chance("with", "wirh", 1) > chance("with", "wiph", 1) > chance("with", "wqph", 1)
    True
    """

    def __init__(self, languages: Sequence[str]) -> None:
        self._beside, self._above = neighbours(languages)
        self._sounds = _by_first_letters(_SOUND_ALIKE if "en" in languages else "")
        self._endings = _by_first_letters(_ENDINGS if "en" in languages else "")

    def chance(self, word: str, typed: str, slips: int, unfinished: float = 0.0) -> float:
        """P(typed | word), by the likeliest series of at most so many slips. `unfinished`: P(stopping early)."""
        return self._rest(word, typed, 0, 0, slips, unfinished)

    def _rest(self, word: str, typed: str, i: int, j: int, slips: int, unfinished: float) -> float:
        while i < len(word) and j < len(typed) and word[i] == typed[j]:
            i, j = i + 1, j + 1
        if j == len(typed) and i == len(word):
            return 1.0
        best = unfinished if j == len(typed) else 0.0
        if slips == 1 and not unfinished and len(word) - i > 5 and word[-1] != typed[-1]:
            return 0.0  # no one slip reaches from here to the end
        for meant, hit, rate in self._slips_at(word, typed, i, j) if slips else ():
            if word[i + meant :] == typed[j + hit :]:
                rest = 1.0
            elif slips > 1:
                rest = self._rest(word, typed, i + meant, j + hit, slips - 1, unfinished) * ANOTHER
            else:
                rest = unfinished if word.startswith(typed[j + hit :], i + meant) else 0.0
            best = max(best, rate * rest * (1 if i else FIRST_LETTER))
        return best

    def _slips_at(self, word: str, typed: str, i: int, j: int) -> Iterator[tuple[int, int, float]]:
        """What may have happened where the two part: how many letters were meant, how many were hit, and its rate."""
        meant, hit, last = word[i : i + 1], typed[j : j + 1], word[i - 1 : i]
        if meant:
            yield 1, 0, _drop(meant, last)
        if hit:
            yield 0, 1, self._add(hit, last, meant, word)
        if meant and hit:
            yield 1, 1, self._change(meant, hit, word)
            if word[i : i + 2] == typed[j : j + 2][::-1]:
                yield 2, 2, SWAP
            elif sorted(word[i : i + 3]) == sorted(typed[j : j + 3]):
                yield 3, 3, SWAP_APART
            for sound, spelling in self._sounds.get(meant + hit, ()):
                if word.startswith(sound, i) and typed.startswith(spelling, j):
                    yield len(sound), len(spelling), SOUND
            for ending, spelling in self._endings.get(meant + hit, ()) if i > 3 else ():
                if word.startswith(ending, i) and typed.startswith(spelling, j):
                    yield len(ending), len(spelling), ENDING

    def _add(self, hit: str, last: str, following: str, word: str) -> float:
        if hit == last:
            return ADD_DOUBLE
        rate = ADD + ADD_VOWEL * (hit in _VOWELS or hit == "'") + ADD_ECHO * (hit in word)
        return rate + ADD_NEIGHBOUR * any(
            hit + key in self._beside or hit + key in self._above for key in (last, following)
        )

    def _change(self, meant: str, hit: str, word: str) -> float:
        rate = CHANGE + CHANGE_VOWEL * (meant in _VOWELS and hit in _VOWELS) + CHANGE_ECHO * (hit in word)
        return rate + CHANGE_BESIDE * (meant + hit in self._beside) + CHANGE_ABOVE * (meant + hit in self._above)


def _drop(meant: str, last: str) -> float:
    if meant == "'":
        return DROP_APOSTROPHE
    return DROP_DOUBLE if meant == last else DROP


def _by_first_letters(pairs: str) -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for pair in pairs.split():
        for one, other in permutations(pair.split("/")):
            found[one[0] + other[0]].append((one, other))
    return found
