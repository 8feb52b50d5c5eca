"""What the model reads: a few everyday messages, the user's own, the screen and the text so far, a message a line."""

from array import array
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from swiftish.neural.request import BEGIN, Request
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
BEFORE_A_SENTENCE = "That sounds good to me.\n"  # that is scored whole; short, as it is read each time

CAPACITY = 2048  # tokens in the key-value cache, which is most of a process's own memory
LONGEST = CAPACITY - 16  # the rest is for branches
AFTER_A_CUT = 1280
SHORTEST = 256
ROOM = 128  # for a new message, so that a cut seldom falls inside one
LANDMARK = 48  # tokens by which the last prompt's start is found again
CHARACTERS = 6 * LONGEST  # more than fit
SCREEN = 1200  # characters at the end of the surroundings; a new screen takes over a millisecond for each
TRANSCRIPT = 3000  # characters of screens, with the lines that have scrolled away

_NO_FRAMES = dict.fromkeys(range(0x2500, 0x25A0), " ")  # box-drawing characters and blocks take up to three tokens each


def preamble(messages: Sequence[str], lines: Sequence[str] = ()) -> str:
    """What comes before the text. `lines` are the screen's."""
    parts, length = ["".join(lines)], 0
    for message in reversed(messages):
        if length >= CHARACTERS:
            break
        parts.append(f"{message[-CHARACTERS:].strip()}\n")
        length += len(parts[-1])
    return "".join([OPENING, *reversed(parts)])[-CHARACTERS:]


class Transcript:
    """The preamble under a screen that scrolls. It is only added to, so that the model has only new lines to read.

    Lines that have scrolled away stay, and messages sent meanwhile are left for the screen to show. It starts again
    when it has grown long, or when the screen is another one.
    """

    def __init__(self) -> None:
        self._given: tuple[Sequence[str], str] = (), ""
        self._messages: Sequence[str] = ()
        self._lines: list[str] = []

    def preamble(self, messages: Sequence[str], screen: str) -> str:
        if not screen:
            return preamble(messages)
        if (messages, screen) != self._given:
            lines = _last_lines(screen)
            if screen != self._given[1] and (joined := _joined(self._lines, lines)):
                self._lines = joined
            else:
                self._messages, self._lines = messages, lines
            self._given = messages, screen
        return preamble(self._messages, self._lines)


def _last_lines(screen: str) -> list[str]:
    """Without frames and padding."""
    rows = screen[-8 * SCREEN :].translate(_NO_FRAMES).splitlines()
    text = "".join(f"{' '.join(words)}\n" for row in rows if (words := row.split()))
    return text[-SCREEN:].splitlines(keepends=True)


def _joined(earlier: list[str], later: list[str]) -> list[str] | None:
    """Joined at the longest run of lines that they share, if there is no more than a heading above it in `later`."""
    in_earlier, in_later, shared = SequenceMatcher(None, earlier, later, autojunk=False).find_longest_match()
    lines = earlier[:in_earlier] + later[in_later:]
    return lines if shared > max(1, in_later) and sum(map(len, lines)) <= TRANSCRIPT else None


class Window:
    """The part of a request that fits the cache. Moving its start voids the cache, so it moves seldom and far."""

    def __init__(self, encode: Callable[[str], list[int]]) -> None:
        self._encode = encode
        self._landmark = b""

    def tokens(self, request: Request) -> list[int]:
        """A space at the end is left out: to the model it is the start of the next word."""
        tail = (request.preamble + request.text.rstrip(" "))[-CHARACTERS:].replace(GAP, "...")
        tokens = self._encode(tail)
        longest = LONGEST if request.text else LONGEST - ROOM
        if len(tail) >= CHARACTERS or len(tokens) > longest:
            tokens = tokens[-longest:]
            start, misaligned = divmod(_packed(tokens[:-SHORTEST]).find(self._landmark or b"none"), 4)
            tokens = tokens[-AFTER_A_CUT:] if misaligned else tokens[start:]
            self._landmark = _packed(tokens[:LANDMARK])
        return [BEGIN, *tokens]


def _packed(tokens: list[int]) -> bytes:
    return array("i", tokens).tobytes()
