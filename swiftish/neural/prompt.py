"""What the model reads: a few everyday messages, then the user's own, then the text so far, a message a line."""

from array import array
from collections.abc import Sequence

from swiftish.neural.runner import CAPACITY
from swiftish.neural.tokenizer import BEGIN, Tokenizer
from swiftish.text.tokens import GAP

# Made up, to tell a model trained on textbooks and web pages that this is a person writing to another.
OPENING = """\
what time are u coming tonight?
Just got back from the gym and I'm so tired
That sounds good to me.
I have attached the notes from our call. Let me know if you have any questions.
Oh my god, I love this song
And then he said he was gonna stay there for another week.
ugh my phone died again, did you try to ring me?
Jeff, per our conversation, attached is the revised schedule. Let me know if you have any comments.
I mean, I don't know, she was just like, standing there and I didn't even see her.
k see u at 7 then
Can't believe it's only Tuesday... need coffee so bad right now lol
We still haven't heard back from legal on this. Who is handling it?
Sorry babe, got stuck at work. Will be home in a bit x
Oh, well, they've got one of those, uh, little ones out in the back.
thanks for the follow! love your stuff
I am fine with that as long as we get it done by the end of the month.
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
