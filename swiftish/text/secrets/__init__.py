"""What must never be learned: passwords, keys, numbers, addresses and links.

Masking too much costs a prediction and masking too little costs a secret, so the rules are greedy. `shapes` finds
what gives itself away, and `nearby` what stands near one of the `cues`, the words for a secret.

Everywhere, `answers` is the message before: "what's the password?" makes a secret of the reply.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress

from swiftish.text.gaps import Span, with_gaps
from swiftish.text.secrets import nearby, shapes
from swiftish.text.secrets.chunks import (
    CUE,
    SEED_PHRASE,
    SignFinder,
    has_cue,
    secret_chunks,
    seed_lines,
    seed_phrases,
    signs_in,
)
from swiftish.text.tokens import GAP

__all__ = ["Conversation", "find_secrets", "has_cue", "is_near_secret", "mask", "with_hindsight"]

_LOOK_BACK = 600  # characters, which hold `nearby.REACH` words
_FEW = 1000  # messages
_JUST_AFTER = 60  # characters
_UNCOMMON = "zqzqzq"
_LONGEST_LIST = 25  # short messages in a row that a cue reaches: a seed phrase may come a word at a time


def mask(text: str, answers: str = "") -> str:
    """The text with a gap in place of each secret.

    >>> mask("My password is zebra, call 020 7946 0958").replace("\\ufffc", "_")
    'My password is _, call _'
    >>> mask("try zebra", answers="Wie lautet das Passwort?").replace("\\ufffc", "_")
    '_ _'
    """
    return with_gaps(text, spans) if (spans := find_secrets(text, answers)) else text


def find_secrets(text: str, answers: str = "") -> list[Span]:
    """Where the secrets are, in no order. They may overlap."""
    return _find(text, signs_in(text.split()), _question(answers))


def with_hindsight(text: str, following: str) -> str:
    """A bare word or a short line, masked again in the light of the writer's next message.

    >>> with_hindsight("try zebra", "that's the password").replace("\\ufffc", "_")
    '_ _'
    """
    following = following[:_JUST_AFTER].rstrip(": ")
    is_remark = "?" not in following and len(following.split()) <= nearby.REACH_UNASKED
    words = len(text.split(maxsplit=nearby.SHORT_LINE))
    # A question, or a message with a secret of its own, is less likely to point back.
    is_meant = words == 1 or (words <= nearby.SHORT_LINE and is_remark and not find_secrets(following))
    return mask(text, answers=following) if is_meant else text


def is_near_secret(text_before_cursor: str, answers: str = "") -> bool:
    """Whether the word at the cursor could be a secret, so that none of the user's own words should be offered.

    >>> is_near_secret("Password (wifi): mar"), is_near_secret("Pass the mar")
    (True, False)
    """
    start = len(text_before_cursor)
    while start and text_before_cursor[start - 1].isalpha():  # "pin" may yet become "pineapple"
        start -= 1
    return _would_mask_next_word(text_before_cursor[max(0, start - _LOOK_BACK) : start], answers)


class Conversation:
    """Masks one writer's messages in turn, carrying a cue from each to the next."""

    def __init__(self, before: str = "") -> None:
        self.before = before  # what the next message answers; empty unless that may hold a cue

    def mask(self, text: str, answers: str = "") -> str:
        """`answers` is anything that someone else has said since the last message."""
        return self._mask(text, answers, signs_in(text.split()))

    def mask_all(self, texts: Sequence[str], answers: Sequence[str] = ()) -> list[str]:
        """The same for each of many messages, several times as fast, and with hindsight of what follows each."""
        signs = self._finder.signs_in_each(texts) if len(texts) > _FEW else [signs_in(text.split()) for text in texts]
        masked = [
            self._mask(text, before, its_signs) if its_signs or before or self.before else text
            for text, before, its_signs in zip(texts, answers or [""] * len(texts), signs, strict=True)
        ]
        for place in seed_lines(texts, signs):
            masked[place] = GAP
        for place in compress(range(len(texts)), signs):
            if signs[place] & CUE and place:
                masked[place - 1] = with_hindsight(masked[place - 1], texts[place])
        return masked

    @cached_property
    def _finder(self) -> SignFinder:
        return SignFinder()

    def _mask(self, text: str, answers: str, signs: int) -> str:
        before = f"{self.before}\n{answers}" if self.before and answers else self.before or answers
        question = _question(before) if before else None
        if question and len(text.split()) <= nearby.SHORT_LINE:
            self.before = "\n".join([*before.split("\n")[-_LONGEST_LIST:], text])
        else:
            self.before = text if signs & CUE else ""
        spans = _find(text, signs, question)
        return with_gaps(text, spans) if spans else text


def _find(text: str, signs: int, question: nearby.Question | None) -> list[Span]:
    spans = shapes.find(text, signs)
    if signs & shapes.SECRET:
        spans += secret_chunks(text)
    if signs & SEED_PHRASE:
        spans += seed_phrases(text)
    if question or signs & CUE:
        spans += nearby.find(text, question)
    return spans


def _question(answers: str) -> nearby.Question | None:
    return nearby.question_in(answers) if has_cue(answers) else None


@lru_cache(maxsize=8)
def _would_mask_next_word(text: str, answers: str) -> bool:
    question = _question(answers)
    if not (question or has_cue(text)):
        return False
    return any(stop > len(text) for _, stop in nearby.find(text + _UNCOMMON, question))
