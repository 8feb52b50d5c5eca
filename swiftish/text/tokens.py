"""The one tokenizer.

A *token* is a piece of text as it was written. Its *term* is what the models count: no capitals,
one kind of apostrophe, and one term for all numbers. No token spans white space, so a text's
tokens are those of its chunks, and work on a chunk can be cached.
"""

import unicodedata

import regex

START, END, NUMBER, UNKNOWN = "<s>", "</s>", "<num>", "<unk>"
GAP = "\ufffc"  # stands where text was left out; no n-gram crosses it
STOPS = (".", "!", "?")
MARKS = (*STOPS, ",")  # the punctuation that gets suggested

WORD = r"\p{L}[\p{L}\p{M}\u200c]*(?:['’]\p{L}[\p{L}\p{M}\u200c]*)*"
# These keep their full stop, which therefore ends no sentence.
_ABBREVIATION = r"(?:(?:\p{L}\.){2,}+(?!\p{L})|(?i:mrs?|ms|dr|prof|etc|vs|cf|approx)\.)"
_NUMBER = r"\p{L}*+\p{N}[\p{L}\p{N}]*+(?:[.,:]\p{N}[\p{L}\p{N}]*+)*+"
_TOKEN = regex.compile(rf"{_ABBREVIATION}|{_NUMBER}|{WORD}|\.+|!+|\?+|-+|(?=\S)\X")
_WORD = regex.compile(WORD)


def tokenize(text: str) -> list[str]:
    """Words, numbers and marks, as written.

    >>> tokenize("I'm late, e.g. at 10:30!!")
    ["I'm", 'late', ',', 'e.g.', 'at', '10:30', '!!']
    """
    return [token for chunk in text.split() for token in ([chunk] if chunk.isalpha() else _TOKEN.findall(chunk))]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each token starts and stops."""
    return [match.span() for match in _TOKEN.finditer(text)]


def term(token: str) -> str:
    """What the models count this token as.

    >>> [term(token) for token in ["Don’t", "3rd", "!!!", "..."]]
    ["don't", '<num>', '!', '…']
    """
    if not token.isalpha():
        if any(map(str.isdigit, token)):
            return NUMBER
        if token[0] in "!?":
            return token[0]
        if token.startswith(".."):
            return "…"
    return lower(token)


def terms(text: str) -> list[str]:
    return [term(token) for token in tokenize(text)]


def lower(word: str) -> str:
    """The word without capitals, in one spelling of its accents and apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.replace("’", "'").replace("İ", "I").lower())


def fold(word: str) -> str:
    """The word as it is typed in a hurry, without capitals or accents.

    >>> fold("Crêperie")
    'creperie'
    """
    if word.isascii():
        return word.lower()
    return "".join(char for char in unicodedata.normalize("NFD", lower(word)) if not unicodedata.combining(char))


def is_word(token: str) -> bool:
    return token.isalpha() or _WORD.fullmatch(token) is not None
