"""What the model reads: a few everyday messages, then the user's own, then the text so far, a message a line."""

from array import array
from collections.abc import Sequence

from swiftish.neural.runner import CAPACITY
from swiftish.neural.tokenizer import BEGIN, Tokenizer
from swiftish.text.tokens import GAP

# Made up, to tell a model trained on textbooks and web pages that this is a person writing to another.
OPENING = """\
Hey, how are you doing? I haven't heard from you in a while.
Thanks for the update. I will take a look and get back to you tomorrow.
Sorry, I'm in a meeting right now. Can I call you later?
ok cool, let me know when you get home
Yeah, I know, but I don't think that's what she meant.
Do you want to get lunch on Friday?
lol that's so funny, I can't believe he did that
Please send me a copy of the latest draft when you have a chance.
I'm on my way, should be there in about ten minutes
Well, I mean, it was kind of weird, you know?
Happy birthday!! Hope you have a great day :)
We need to talk about this before we go back to them.
"""
LONGEST = CAPACITY - 64  # tokens; the rest is for branches
AFTER_A_CUT = 1280
SHORTEST = 256
ROOM = 128  # for a new message, so that a cut seldom falls inside one
LANDMARK = 48  # tokens by which the last prompt's start is found again
CHARACTERS = 6 * LONGEST  # more than fit


class Prompt:
    """A window on the conversation. Moving its start voids the whole cache, so it moves seldom and far."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._landmark = b""

    def tokens(self, messages: Sequence[str], text: str) -> list[int]:
        """A space at the end is left out: to the model it is the start of the next word."""
        tail = _tail(messages, text.rstrip(" ")).replace(GAP, "...")
        tokens = self._tokenizer.encode(tail)
        longest = LONGEST if text else LONGEST - ROOM
        if len(tail) >= CHARACTERS or len(tokens) > longest:
            tokens = tokens[-longest:]
            start, misaligned = divmod(_packed(tokens[:-SHORTEST]).find(self._landmark or b"none"), 4)
            tokens = tokens[-AFTER_A_CUT:] if misaligned else tokens[start:]
            self._landmark = _packed(tokens[:LANDMARK])
        return [BEGIN, *tokens]


def _tail(messages: Sequence[str], text: str) -> str:
    parts, length = [text], len(text)
    for message in reversed(messages):
        if length >= CHARACTERS:
            break
        parts.append(f"{message[-CHARACTERS:].strip()}\n")
        length += len(parts[-1])
    return "".join([OPENING, *reversed(parts)])[-CHARACTERS:]


def _packed(tokens: list[int]) -> bytes:
    return array("i", tokens).tobytes()
