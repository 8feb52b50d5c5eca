"""What must never be learned: passwords, keys, long numbers, addresses and links.

Masking too much costs a prediction and masking too little costs a secret, so the patterns are greedy.
"""

import re
from functools import lru_cache

from swiftish.text.tokens import GAP

LONGEST_WORD = 40

# Secrets that a chunk, the text between two spaces, gives away by its shape.
_ORDINARY = r"[$£€#]?\d{1,4}(?:[.,:/-]\d{1,3})?(?:%|[^\W\d_]{0,4})|[^\W\d_]{1,3}\d{1,2}"  # 10:30pm, 3rd, mp3
_SHAPES = (
    r"://|^www\.|\w@\w",  # links and e-mail addresses
    r"\w\.(?:com|org|net|edu|gov|io|dev|co\.uk|de|fr|ly)\b|\w\.[a-z]{2,}/",  # bare domains
    r"\d{5}|\d\W\d+\W\d+\W\d",  # long numbers and IP addresses
    r"^(?=.{6})(?=.*\d).*[^\W\d_]",  # letters with digits
    r"^(?=.{6}).*\w[#$%^&*+=~|!]+\w",  # letters with symbols
    r"(?:[a-z]{1,3}[A-Z]+){4}",  # random capitals
    r"\w:\w*:\w*:",  # IPv6 and hardware addresses
)
_EDGES = "\"'“”‘’()[]<>{}.,;:!?*`"

# Secrets that the words around them give away. Each pattern's last group is the secret.
_PASSWORD = r"pass(?:word|wd|code|wort)s?|pwd?|pw|contraseña|mot de passe"
_CREDENTIAL = r"pass|pin|otp|cvv|cvc|secret|token|(?:api|access|secret|private|licen[cs]e|wi-?fi)[ _-]?key"
_CODE = r"(?:security|verification|door|gate|alarm|access|login|pin|wi-?fi) code"
_IS = r"""(?:["']?[ \t]*[:=]|['’]s\b|[ \t]+(?:is|was|ist|est|es|are|will be|-+|–)(?=[\s:]))"""
_VALUE = r"""[\s:=]*(?:(?:now|still|just)[ \t]+)?("[^"\n]{1,100}"|'[^'\n]{1,100}'|\S+)"""
_STREETS = "street st road rd avenue ave lane ln drive dr boulevard blvd court ct place pl way square terrace close"
_CUES = {
    "credential": (
        r"(?s)(-----BEGIN [A-Z ]{1,40}-----.*?(?:-----END [A-Z ]{1,40}-----|\Z))",
        rf"(?i)(?:pass ?phrase|(?:seed|recovery) phrase)(?:[ \t]+[\w'’-]+){{0,5}}?{_IS}\s*([^.\n]+)",
        rf"(?i)(?<![^\W_])(?:{_PASSWORD}|{_CODE})(?:[ \t]+[\w'’.@-]+){{0,6}}?{_IS}{_VALUE}",
        rf"(?i)(?<![^\W_])(?:{_CREDENTIAL}){_IS}{_VALUE}",
        rf"(?i)\b(?:{_PASSWORD}|bearer)(?:[ \t]+to)?\s+"
        rf"(?!(?:is|was|for|to|on|of|in|and|or|the|will|are|ist|est|es)\b)([^\s:=-]\S*)",
        rf"(?i)\b(?:{_CREDENTIAL}|code)\b[^\d\n]{{0,20}}(\d{{3,}})",
        r"(?i)([\w-]{0,40}(?:password|passwd|secret|token|key)=\S+)",
    ),
    "digits": (
        r"\b([A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3}\b)?)",
        r"([+(]{0,2}\d(?:[ \u00a0().\-/]{0,3}\d){6,})",
        r"\b([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b",
    ),
    "street": (
        rf"(?i)\b(\d{{1,5}}[a-z]?,? (?:(?!(?:the|a|on|in|of|to|and|is|my|more)\b)[\w'’.]+ ){{1,3}}(?:{_STREETS.replace(' ', '|')}))\b",
    ),
}
_CREDENTIAL_HINT = r"pass|^pwd?\b|\bpin\b|otp|cv[vc]|secret|token|key|code|phrase|bearer|contraseña|--begin"


def mask(text: str) -> str:
    """The text with a gap in place of each secret.

    >>> mask("My password is zebra, call 020 7946 0958").replace(GAP, "_")
    'My password is _ call _'
    """
    blanked = blank(text)
    return _pattern(f"{GAP}+").sub(GAP, blanked) if GAP in blanked else blanked


def blank(text: str) -> str:
    """The text with a gap in place of each character of each secret."""
    cues = set(map(_cue, text.split()))
    cues.discard(None)
    if not cues:  # as in most messages
        return text
    if "digits" not in cues:
        cues.discard("street")
    found = [
        match.span(match.lastindex or 0)
        for cue in cues
        for pattern in _CUES.get(cue or "", ())
        for match in _pattern(pattern).finditer(text)
    ]
    if "secret" in cues:
        found += [match.span() for match in _pattern(r"\S+").finditer(text) if _cue(match[0]) == "secret"]
        found += [
            match.span(1) for patterns in _CUES.values() for p in patterns for match in _pattern(p).finditer(text)
        ]
    characters = list(text) if found else []
    for start, stop in found:
        characters[start:stop] = GAP * (stop - start)
    return "".join(characters) or text


@lru_cache(maxsize=1 << 17)
def _cue(chunk: str) -> str | None:
    """Whether the chunk is a secret, or else which kind of secret may be near it."""
    core = chunk.strip(_EDGES)
    if len(core) > LONGEST_WORD or (
        not _pattern(_ORDINARY).fullmatch(core) and _pattern("|".join(_SHAPES)).search(core)
    ):
        return "secret"
    if any(map(str.isdigit, core)):
        return "digits"
    if _pattern(_CREDENTIAL_HINT).search(core.lower()):
        return "credential"
    return "street" if core.lower() in _STREETS.split() else None


# Compiled on first use: start-up needs none of them.
_pattern = lru_cache(re.compile)
