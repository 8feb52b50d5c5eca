"""Knowing a message again that was imported into a store of version 1.

A message without an id of its own is identified by its masked text, and that version masked by other rules. They are
kept here only to work out those identities, so they must never change.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from hashlib import sha256

from swiftish.archives.message import Message
from swiftish.personal.identities import checksum
from swiftish.text.gaps import with_gaps

# Secrets that a chunk, the text between two spaces, gives away by its shape.
_ORDINARY = (  # 10:30pm, 3rd, mp3, 24-hour, COVID-19
    r"[$£€#]?\d{1,4}(?:[.,:/-]\d{1,3})?(?:%|[^\W\d_]{0,4}|(?:-[a-z]{1,8}){1,2})|[^\W\d_]{1,3}\d{1,2}|[A-Z]{2,5}-\d\d?"
)
_DOMAINS = "com|org|net|edu|gov|info|biz|xyz|app|dev|io|co|uk|ca|au|nz|eu|de|fr|es|nl|ch|se|ru|jp|br|ly|tv|ai"
_SHAPES = (
    r"://|(?i:^www\.)|\w@\w",  # links and e-mail addresses
    rf"\w\.(?i:{_DOMAINS})\b|\w\.[a-z]{{2,}}/|[a-z]{{5}}\.(?:me|us|it|in)$",  # bare domains
    r"\d{5}|\d\W\d+\W\d+\W\d",  # long numbers and IP addresses
    r"^(?=.{6})(?=.*\d).*[^\W\d_]",  # letters with digits
    r"^(?=.{6}).*\w[#$%^&*+=~|!]+\w",  # letters with symbols
    r"(?:[a-z]{1,3}[A-Z]+){4}",  # random capitals
    r"^(?:[sprx]k|gh[pousr]|xox[a-z]|glpat|hf)[-_].{12}|^AKIA[A-Z]{16}|^(?:[A-Z]{4,5}-){2,}[A-Z]{4,5}$",  # keys
    r"\w:\w*:\w*:",  # IPv6 and hardware addresses
)
_EDGES = "\"'“”‘’()[]<>{}.,;:!?*`"

# Secrets that the words around them give away. Each pattern's group is the secret.
_PASSWORD = r"pass(?:word|wd|code|wort|phrase)s?|pwd?|kennwort|contraseña|mot de passe|(?:pass|seed|recovery) phrase"
_CODE = r"(?:security|verification|recovery|backup|door|gate|alarm|access|login|pin|wi-?fi) codes?"
_CREDENTIAL = r"pass|pin|otp|cvv|cvc|wi-?fi|secret|token|(?:api|access|secret|private|licen[cs]e|wi-?fi)[ _-]?key"
_SIGN = r"""["']?(?:[ \t]*+[:=→]|[ \t]++[-–]+>?(?=\s))"""
_IS = rf"""(?:{_SIGN}|['’]s\b|[ \t]+(?:is|was|ist|lautet|est|es|are|will be)(?:,[\w ]{{1,20}},)?(?=[\s:]))"""
_FILLER = r"(?:now|still|just|not|also|probably|actually|maybe|always|either)[ \t]+"
_VALUE = rf"""[\s:=]*+(?:{_FILLER})*+("[^"\n]{{1,100}}"|'[^'\n]{{1,100}}'|\S+)"""
_CLAUSE = r"[\s:=]*+((?:\S*[^\s,;.!?][ \t]++){0,23}\S+)"  # a password may have spaces in it
_SMALL_WORD = r"(?:the|an?|on|in|of|to|for|and|or|is|was|are|will|my|more|ist|est|es|what|this|that|it|min\w*|hours?)\b"
_STREET = (
    r"street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|place|pl|way|square|terrace|close|crescent"
    r"|gardens|grove|mews|parkway|pkwy|circle|highway|hwy|trail"
)
_STREET_AHEAD = r"rue|calle|avenida|via"
_STREET_BEHIND = r"stra(?:ße|sse)|str|weg|gasse|platz|allee|straat|laan"
# A pattern is tried only on text with a chunk that matches its cue.
_NEAR = {
    r"\d": [r"([+(\d](?:[ \u00a0\u2010-\u2015().\-/]{0,3}\d){6,})"],  # phones and cards
    r"^[a-z]{1,2}\d": [  # IBANs and postcodes
        r"\b([A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3}\b)?|(?i:[A-Z]{1,2}\d[A-Z\d]? \d(?![ap]m)[A-Z]{2})\b)"
    ],
    rf"^(?:{_STREET})\b": [rf"(\d(?<!\w.)\d{{0,4}}(?i:[a-z]?,? (?:(?!{_SMALL_WORD})[\w'’.]+ ){{1,3}}(?:{_STREET})))\b"],
    rf"^(?:{_STREET_AHEAD}|box)$|(?:{_STREET_BEHIND})$": [
        rf"(?i)\b(\d{{1,4}},? rue(?: [\w'’-]+){{1,3}}|(?:{_STREET_AHEAD})(?: [\w'’-]+){{1,3}},? \d{{1,4}}\b"
        rf"|[\w-]{{0,30}}(?:{_STREET_BEHIND})\.? \d{{1,4}}[a-z]?\b|p\.?o\.? box \d+)"
    ],
    r"--begin": [r"(?s)(-----BEGIN [A-Z ]{1,40}-----.*?(?:-----END [A-Z ]{1,40}-----|\Z))"],
    rf"(?<![a-z])(?:{_PASSWORD}|passe|phrase|codes?|bearer)\b": [
        rf"(?i)(?<![^\W_])(?:{_PASSWORD}|{_CODE})(?:[ \t]+[\w'’.@-]+){{0,6}}?{_IS}{_CLAUSE}",
        rf"(?i)\b(?:{_PASSWORD}|bearer)(?:[ \t]+to)?\s+(?!{_SMALL_WORD})(\w\S*)",
        rf"(?i)(?<!\S)(?!{_SMALL_WORD})(\S{{1,40}}) (?:is|was) (?:my|the|our|your) (?:\S+ )?(?:{_PASSWORD}|{_CODE})\b",
    ],
    rf"(?<![a-z])(?:{_CREDENTIAL}|key|code)\b": [
        rf"(?i)(?<![^\W_])(?:{_CREDENTIAL}){_IS}{_VALUE}",
        rf"(?i)\b(?:{_CREDENTIAL}|code)\b[^\d\n]{{0,40}}(\d\d(?:[ -]?\d)+)",
        r"(?i)\b(\d{3,8}) (?:is|was) (?:my|the|our|your) (?:\S+ )?(?:pin|otp|code)\b",
    ],
}


def identities(messages: Sequence[Message]) -> list[int]:
    """Those that version 1 gave to one source's messages."""
    found, occurrences = [], Counter[str]()
    for message in messages:
        text = "" if message.id else _mask(message.uncut or message.text)
        if message.id:
            identity = checksum(message.id)
        elif message.stamp:
            key = f"{message.stamp}:{sha256(text.encode()).hexdigest()[:16]}"
            occurrences[key] += 1
            identity = checksum(f"{key}:{occurrences[key]}")
        else:
            key = text if message.time is None else f"{float(message.time)} {text}"
            identity = checksum(key) ^ occurrences[key]
            occurrences[key] += 1
        found.append(identity)
    return found


def lookalike(db: sqlite3.Connection, message: Message, taken: Container[int | None]) -> int | None:
    """The identity of an old message of the same moment with the same words, or more: readers now cut more away."""
    query = "SELECT identity, text FROM messages WHERE rules = 1 AND time = ? ORDER BY id"
    for identity, text in db.execute(query, [message.time]):
        if identity not in taken and set(_mask(message.text).split()) <= set(text.split()):
            return int(identity)
    return None


def _mask(text: str) -> str:
    spans, cued = [], set()
    for chunk in re.finditer(r"\S+", text):
        is_secret, patterns = _examine(chunk[0])
        cued.update(patterns)
        if is_secret:
            spans.append(chunk.span())
    return with_gaps(text, spans + [match.span(1) for pattern in cued for match in _pattern(pattern).finditer(text)])


@lru_cache(maxsize=1 << 17)
def _examine(chunk: str) -> tuple[bool, list[str]]:
    """Whether the chunk is a secret itself, and the patterns that it cues."""
    core = chunk.strip(_EDGES)
    is_word = core.isalpha() and core[1:].islower()
    is_odd = not is_word and _pattern("|".join(_SHAPES)).search(core) and not _pattern(_ORDINARY).fullmatch(core)
    near = [pattern for cue, patterns in _NEAR.items() if _pattern(cue).search(core.lower()) for pattern in patterns]
    return len(core) > 40 or bool(is_odd), near


_pattern = cache(re.compile)
