"""Secrets that give themselves away by their shape: numbers, keys, links and addresses."""

import re
from functools import cache

from swiftish.text.gaps import Span
from swiftish.text.secrets import wordlists
from swiftish.text.tokens import LONGEST_WORD

EDGES = "\"'“”‘’()[]<>{}.,;:!?*`"

# What a chunk can be a sign of. It is a secret itself, or the text is worth searching for one of the `_PATTERNS`.
SECRET, DIGIT, POSTCODE, STREET_AFTER_NUMBER, STREET_BEFORE_NUMBER, KEY_BLOCK, OPTION = (1 << bit for bit in range(7))
LAST_SIGN = OPTION
FEWEST_DIGITS = 3  # that are a secret with no other sign

_DOMAINS = "com|org|net|edu|gov|info|biz|xyz|app|dev|io|co|uk|ca|au|nz|eu|de|fr|es|nl|ch|se|ru|jp|br|ly|tv|ai"
_INNER = r"[^,:;()\[\]{}?/]"  # the other marks part a label from its number, as in Fax:(555)
_SECRET = "|".join(
    [
        r"://|(?i:^www\.)|\w@\w",  # links and e-mail addresses
        rf"\w\.(?i:{_DOMAINS})\b|\w\.[a-z]{{2,}}/|[a-z]{{5}}\.(?:me|us|it|in)$",  # bare domains
        rf"(?<!{_INNER})(?={_INNER}{{6}})(?={_INNER}*\d){_INNER}*[^\W\d_]",  # letters with digits
        r"[^\W\d_]{2}\d\d|^[A-Z][a-z]+\d",  # and fewer of them, as in Bob99
        r"^(?=.{6}).*\w[#$%^&*+=~|!]+\w",  # letters with symbols
        r"(?:[a-z]{1,3}[A-Z]+){4}",  # random capitals
        r"^(?:[sprx]k|gh[pousr]|xox[a-z]|glpat|hf)[-_].{12}|^AKIA[A-Z]{16}|^(?:[A-Z]{4,5}-){2,}[A-Z]{4,5}$",  # keys
        r"\w:\w*:\w*:",  # IPv6 and hardware addresses
    ]
)
_ORDINARY = "|".join(
    [
        r"[$£€#]?\d[\d.,:/-]*+(?<!\d{3})[^\W\d_]{1,4}|\d\d?-[A-Za-z]{3}-\d+",  # 3rd, 10:30pm, 01-Feb-02
        r"[$£€#]?\d+(?:-[a-z]{1,8}){1,2}|[A-Z]{2,5}-\d\d?|(?:mid|pre|post|early|late)-\d+'?s?",  # 24-hour, COVID-19
        r"[248](?:[a-z]{1,6}|[A-Z]{1,6})",  # 2morrow
        r"[\w()~-]+\.(?i:docx?|xlsx?|pptx?|pdf|txt|jpe?g|png|gif|zip)",  # report_v2.pdf
    ]
)
# Letters, a digit and a symbol are what a site asks of a password, so with all three even a short chunk is one.
_THREE_KINDS = r"(?=.*\d)(?=.*[!#$%^&*+=~|@])(?:.*?[^\W\d_]){2}"
_SHORTHAND = r"(?i:(?:[^\W\daeiouy]{1,3}|[a-z]{1,2})\d|[a-z]+[248][a-z]+|(?:any|some|no)1)"  # mp3, gr8, l8r
_PAUSE = r"[!?]{2,}|\.{2,}|<3+$|![xX]+$"  # people type these without a space
_UNSPACED_WORDS = r"[^\W\d_][a-z']{0,15}+(?:(?:,|[!?.]{2,}+)[^\W\d_][a-z']{0,15}+)++"  # well...maybe,maybe not
_STREETS = "street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|terrace|crescent|mews|parkway|pkwy|highway|hwy"
_STREETS_OR_WORDS = "drive|dr|court|ct|place|pl|way|square|close|gardens|grove|circle|trail"  # need a capitalised name
_STREET_OPENINGS = "rue|calle|avenida|via"
_STREET_ENDINGS = "stra(?:ße|sse)|str|weg|gasse|platz|allee|straat|laan"
_NOT_A_NAME = r"(?:the|an?|on|in|of|to|for|and|or|is|was|are|my|more|this|that|min\w*|hours?|\d+)\b"
_SIGNS = {
    DIGIT: r"\d",
    POSTCODE: r"^[a-z]{1,2}\d",
    STREET_AFTER_NUMBER: rf"^(?:{_STREETS}|{_STREETS_OR_WORDS})\b",
    STREET_BEFORE_NUMBER: rf"^(?:{_STREET_OPENINGS}|box)$|(?:{_STREET_ENDINGS})$",
    KEY_BLOCK: "--begin",
    OPTION: "^-p|^--?u",
}
_ANY_SIGN = "|".join(_SIGNS.values())
_PATTERNS = {  # each is searched for where all the signs of its key are
    # All numbers are one word to the model, so it loses nothing by three digits or more, however they are spaced.
    DIGIT: rf"\d(?:[\W_]{{0,12}}\d){{{FEWEST_DIGITS - 1},}}",
    POSTCODE: (  # or an IBAN
        r"\b(?:(?i:[A-Z]{1,2}\d[A-Z\d]? \d(?![ap]m)[A-Z]{2})|[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3})?)\b"
    ),
    STREET_AFTER_NUMBER | DIGIT: (  # the word "street" itself gives nothing away
        rf"\d(?<!\w.)\d{{0,4}}[a-zA-Z]?,?(?:(?i:(?: (?!{_NOT_A_NAME})[\w'’.]+){{1,3}}(?= (?:{_STREETS})\b))"
        rf"|(?: [A-Z](?![A-Z])[\w'’.]*){{1,3}}(?= (?i:{_STREETS_OR_WORDS})\b))"
    ),
    STREET_BEFORE_NUMBER | DIGIT: (
        rf"(?i)\b(?:\d{{1,4}},? rue(?: [\w'’-]+){{1,3}}|(?:{_STREET_OPENINGS})(?: [\w'’-]+){{1,3}},? \d{{1,4}}\b"
        rf"|(?!(?-i:str) )[\w-]{{0,30}}(?:{_STREET_ENDINGS})\.? \d{{1,4}}[a-z]?\b|p\.?o\.? box \d+)"
    ),
    KEY_BLOCK: r"(?s)-----BEGIN [A-Z ]{1,40}-----.*?(?:-----END [A-Z ]{1,40}-----|\Z)",
    OPTION: (  # a command's password: joined to its option, or after the user's name
        r"(?<=\S )(?:-p\S{4,}|(?:-u|--user(?:name)?)[ =]?[^\s:]+(?::|(?: -\S+(?: \S+)??){0,3}? -[pP] ?)\S+)"
    ),
}

_compiled = cache(re.compile)  # on first use: start-up needs none of them


def signs_of(chunk: str) -> int:
    core = chunk.strip(EDGES)
    if len(core) > LONGEST_WORD and not _compiled(_UNSPACED_WORDS).fullmatch(core):
        return SECRET | DIGIT
    lowered = core.lower()
    signs = 0
    if _compiled(_ANY_SIGN).search(lowered):
        signs = sum(sign for sign, pattern in _SIGNS.items() if _compiled(pattern).search(lowered))
    is_word = core.isalpha() and core[1:].islower()
    for part in () if is_word else _compiled(_PAUSE).split(core):
        if _compiled(_SECRET).search(part) and not (_compiled(_ORDINARY).fullmatch(part) or _is_run_on(part)):
            signs |= SECRET
    if signs & DIGIT and not signs & SECRET and _compiled(_THREE_KINDS).match(chunk):
        signs |= SECRET * any(map(_is_odd_mix, _compiled(_PAUSE).split(core)))
    return signs


def find(text: str, signs: int) -> list[Span]:
    """The secrets of several chunks in a text, whose chunks have these signs between them."""
    return [match.span() for pattern in _patterns_for(signs, text.isascii()) for match in pattern.finditer(text)]


def _is_odd_mix(part: str) -> bool:
    has_both = any(map(str.isdigit, part)) and any(map(str.isalpha, part))
    return has_both and not _compiled(f"{_ORDINARY}|{_SHORTHAND}").fullmatch(part)


def _is_run_on(chunk: str) -> bool:
    """Whether it is words that only lack a space beside an everyday one, as "home!But" and "mine&all" are."""
    if not _compiled(r"[A-Za-z']+(?:[!&+=*][A-Za-z']+)+").fullmatch(chunk):
        return False
    words = set(re.split("[!&+=*']", chunk.lower()))
    language = wordlists.language_of(words)
    return any(len(word) > 1 for word in words & language.function_words)


@cache
def _patterns_for(signs: int, is_ascii: bool) -> list[re.Pattern[str]]:
    flags = re.ASCII if is_ascii else re.NOFLAG  # which is quicker
    return [_compiled(pattern, flags) for needed, pattern in _PATTERNS.items() if signs & needed == needed]
