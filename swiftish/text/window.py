"""How much of the text before a word the model reads."""

REACH = 20_000  # characters, at least
STRIDE = 1000  # the window's start moves by so many at once, so that most words only add to what has been read


def window_before(text: str, position: int) -> str:
    return text[max(position - REACH, 0) // STRIDE * STRIDE : position]
