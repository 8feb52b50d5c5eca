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
LONGEST_WORD = 40  # characters

WORD = r"\p{L}[\p{L}\p{M}\u200c]*(?:['’]\p{L}[\p{L}\p{M}\u200c]*)*"
# These keep their full stop, which therefore ends no sentence: initialisms, and the short forms that something nearly
# always follows. The second list's are words or names too in any other case: `a fig.`, `ask Al.`
_SHORT_FORMS = (
    "mrs?|ms|dr|prof|etc|vs|cf|approx|vols?|eqs?|eqn|pp|ch|chap|thm|ibid|viz|incl|excl|esp|resp|dept|univ|assoc|govt"
    "|sgt|capt|lt|messrs|mme|mlle|blvd|bzw|usw|vgl|ggf|evtl|nr|sra"
)
_CASED_SHORT_FORMS = "Figs?|Sect?|Refs?|Rev|Gen|Col|Sen|Rep|Gov|Hon|St|Mt|Ave|Inc|Ltd|Corp|Co|Jr|Sr|al|ca|eds"
_ABBREVIATION = rf"(?:(?:\p{{L}}\.){{2,}}+(?!\p{{L}})|(?:(?i:{_SHORT_FORMS})|{_CASED_SHORT_FORMS})\.(?!\.))"
_EMOTICON = r"(?:[:;=]['-]?(?:\)+|\(+|[DPpO/|*])|</?3+|\^[_.-]*\^|-_+-|>[_.]<)(?![\w/\\()*])"
_NUMBER = r"\p{L}*+\p{N}[\p{L}\p{N}]*+(?:[.,:]\p{N}[\p{L}\p{N}]*+)*+"
_TOKEN = regex.compile(rf"{_ABBREVIATION}|{_NUMBER}|{WORD}|{_EMOTICON}|\.+|!+|\?+|-+|(?=\S)\X")
_WORD = regex.compile(WORD)
_EMOJI = regex.compile(rf"{_EMOTICON}|(?=\p{{Emoji_Presentation}}|\p{{Extended_Pictographic}}\ufe0f|[☀-➿])\X")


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
        if token[0] in ":;=<" and len(token) > 1 and is_emoji(token):
            return token.rstrip(token[-1]) + token[-1]  # :))) is :), and :D keeps its capital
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


def is_emoji(token: str) -> bool:
    """Whether it is an emoji or an emoticon.

    >>> [token for token in tokenize("ok:) <3 ❤️🇫🇷 at 10:30 (f(x)) C:/tmp ©") if is_emoji(token)]
    [':)', '<3', '❤️', '🇫🇷']
    """
    return not token.isalpha() and _EMOJI.fullmatch(token) is not None


def is_word(token: str) -> bool:
    return token.isalpha() or _WORD.fullmatch(token) is not None
