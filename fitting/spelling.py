"""What Space's constants are fitted to: typos fixed, right words left alone, and keys saved, all at once.

Each case's evidence is gathered once, and only scored again for new values. Space acts when its margin is over 1; the
loss counts that as margin² / (1 + margin²) of an act, which is smooth. Each outcome has a price for a point.
"""

import gzip
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import regex

from fitting import constants
from fitting.split import Split, Text, Typo, cut
from swiftish.engine import Engine
from swiftish.parameters import spelling as fitted
from swiftish.spelling.decision import AFTER_PAUSE, Evidence, Policy
from swiftish.spelling.literal import ALWAYS

IN_FLOW = Policy(in_flow=True)
FIXED_TYPO, WRONG_WORD, KEYS_SAVED = -1.0, 1.2, -2.0
CHANGED_IN_FLOW, CHANGED_AFTER_PAUSE = 32.0, 16.0
AFTER_PAUSE_SHARE, UNLISTED_SHARE = 0.2, 0.3  # the weights of the same typos after a pause, and without the list
WEIGHTS = {"technical": 2.5, "everyday": 0.25, "slang": 0.015}  # the last two have real typos among their words
LEARNERS = 3.0  # the weight of their misspellings: they need Space most, and are served worst
SLANGY = ("sms", "twitter", "irc")
INERTIA = 0.03  # the price of moving a constant by a factor of e: there are few typos for so many constants
SETTLED = 500  # a case whose margin is this far from 1 is left out: no fit would turn it

# Technical prose, which few of our measured texts are: the changelogs that Debian installs with these packages.
CHANGELOGS = """
    libharfbuzz0b/changelog git/changelog python3.11/NEWS libpixman-1-0/changelog systemd/NEWS fontconfig/changelog
    openssl/changelog curl/changelog strace/changelog irssi/changelog gnupg/changelog dpkg/changelog
"""
CHANGELOG_WORDS, TEXT_WORDS, COMPLETED_WORDS = 20_000, 10_000, 800

FIXED = {  # the cases hold too few of these to tell, or they say how Space should behave
    *("STOPPED", "STOPPED_AT_LAST", "STOPPED_AFTER_SLIP", "NO_ACCENT", "STRAY_ACCENT", "SEEN_ONCE", "POSSESSIVE"),
    *("MISSED_SPACE", "LETTER_FOR_SPACE", "CAPITAL_ADDED", "CAPITAL_DROPPED", "SHOUTED", "DROP_APOSTROPHE"),
    *("INFLECTED", "STRETCHED", "DRAWLED", "STOPPED_IN_FLOW", "SHORTHAND", "WRITTEN"),
    *("CLIPPED", "SHORTENED", "HARM_BY_COMPLETION", "HARM_IN_FLOW"),
    *("UNKNOWN_SHARE", "CONTENT_WORD", "MOST_SUSPICION", "OTHER_SCRIPT", "ACCENTED"),
    *("RAREST", "OPENS_FOREIGN", "INTO_FOREIGN", "OUT_OF_FOREIGN", "COMMON_NOUN"),
    *("WITHOUT_LIST", "ORDINARY", "EVERYDAY", "OBVIOUS", "FOLLOWING_MOST"),
    *("BORNE_OUT", "CAPITAL_CAUTION", "PRONOUN_CAUTION", "RARE_NAME"),
    *("SMALL_WORD", "FAR_FETCHED", "FAR_COMMONER", "ESTABLISHED", "HIDDEN_SLIP"),
}
LIMITS = {
    "ROOM_POWER": (0.3, 1.0),
    "DOUBT": (1.0, 5.0),
    "LISTED_LEAST": (2e-3, 1.0),
    "IN_DICTIONARY": (5e-8, 1.0),
    "IN_LARGE_DICTIONARY": (1e-8, 1.0),
    "UNCALLED_FOR": (0.01, 1.0),
}
MECHANISMS = {
    "the learned rates of errors": {"LEARNED": 0},
    "the list of misspellings": {"LISTED": 1, "LISTED_LEAST": 0, "MISSPELLING": 1},
    "rare words' being misspelled more": {"RARE_POWER": 0},
    "sounding alike": {"SOUNDS_ALIKE": 1},
    "words that the context does not call for": {"UNCALLED_FOR": 0},
    "suspicion of the frequency list": {"SUSPICION": 0},
    "the dictionaries": {"IN_DICTIONARY": 0, "IN_LARGE_DICTIONARY": 0, "IN_HUGE_DICTIONARY": 0},
    "jargon": {"JARGON": 0},
    "telling technical text": {"TECHNICAL_POWER": 0},
    "the letter model": {"UNLISTED": 0},
    "an affix's being no slip": {"AFFIX_BY_CHANCE": 1},
    "surnames": {"HARM_TO_SURNAME": 1},
    "derivatives": {"AFFIXED": 0},
    "compounds": {"COMPOUND": 0, "SHORT_COMPOUND": 0},
    "compounds with two letters": {"TINY_COMPOUND": 0},
    "a letter beside a word": {"TAGGED": 0},
    "room": {"ROOM_POWER": 0},
    "clipped words": {"CLIPPED": 0},
}

_WORD = regex.compile(r"(?<!\S)(\p{L}+(?:'\p{L}+)*)([,.;:!?]*)(?!\S)")
_CREDIT = regex.compile(r"@|(?i:by|thanks(?: to)?|from) \p{Lu}\p{Ll}+ \p{Lu}|^\s*(?:Date|Author|commit)\b")


class Case(NamedTuple):
    """A typed string, and what it costs if Space puts in the right word, or another."""

    kind: str
    typed: str
    evidence: Evidence
    policy: Policy
    right: str
    if_right: float
    if_wrong: float

    def loss(self) -> float:
        right = wrong = 0.0
        for margin, reading in self.evidence.margins(self.policy):
            if reading.word.lower() == self.right:
                right = max(right, margin)
            elif margin > wrong:
                wrong = margin
        return self.if_right * right**2 / (1 + right**2) + self.if_wrong * wrong**2 / (1 + wrong**2)

    def is_open(self) -> bool:
        if self.evidence.sure or self.evidence.literal.known == ALWAYS or not self.evidence.readings:
            return False
        return 1 / SETTLED < max(self.evidence.margins(self.policy))[0] < SETTLED


def objective(split: Split) -> Callable[[], float]:
    open_cases = [case for case in cases(split) if case.is_open()]
    start = constants.read(fitted)

    def drift() -> float:
        now = ((getattr(fitted, name), value, name.endswith("POWER")) for name, value in start.items())
        return sum(math.log(new / old) ** 2 * (10 if is_power else 1) for new, old, is_power in now if new and old)

    return lambda: 100 + sum(map(Case.loss, open_cases)) + INERTIA * drift()


def cases(split: Split) -> Iterator[Case]:
    with TemporaryDirectory() as home, Engine(Path(home), saves=False, neural=False) as engine:
        for name, typos in (files := split.typos()).items():
            point = 100 / len(typos) / len(files) * (LEARNERS if name == "toefl" else 1)
            yield from _typos(engine, name, typos, point)
            # Listed misspellings say little about the others, unless they are also tried without the list.
            errors = engine.speller.knowledge.errors
            listed = [typo for typo in typos if errors.listed(typo.typed.lower())]
            with patch.object(errors, "listed", lambda _: []):
                yield from _typos(engine, f"unlisted {name}", listed, point * UNLISTED_SHARE)
        texts = {"technical": list(_changelogs(split.random())), "everyday": [], "slang": []}
        for text in split.texts("general", TEXT_WORDS) + split.texts("authors", TEXT_WORDS):
            kind = "slang" if text.name.startswith(SLANGY) else "technical" if "commits" in text.name else "everyday"
            texts[kind].append(text)
        for kind, some in texts.items():
            for text in some:
                yield from _right_words(engine, kind, text, WEIGHTS[kind] / len(some))
        for text in (general := split.texts("general", COMPLETED_WORDS)):
            yield from _beginnings(engine, text.lines, 100 / sum(map(len, text.lines)) / len(general))


def _evidence(engine: Engine, before: str, typed: str, *, finished: bool = False) -> Evidence:
    return engine.speller.evidence(typed, engine.predictor.predict(before), IN_FLOW, finished=finished, limit=3)


def _typos(engine: Engine, name: str, typos: list[Typo], point: float) -> Iterator[Case]:
    for context, typed, intended in typos:
        evidence = _evidence(engine, context and context + " ", typed)
        for policy, share in (IN_FLOW, point), (AFTER_PAUSE, point * AFTER_PAUSE_SHARE):
            yield Case(name, typed, evidence, policy, intended.lower(), share * FIXED_TYPO, share * WRONG_WORD)


def _right_words(engine: Engine, kind: str, text: Text, weight: float) -> Iterator[Case]:
    """Each different string once. The texts have typos too, so it must be capitalised or come up again somewhere."""
    words, seen = [(line, word) for line in text.lines for word in _WORD.finditer(line)], set()
    uses = Counter(regex.findall(r"[\p{L}']+", " ".join({*text.history, *text.lines}).lower()))
    point, speller = 100 * weight / len(words), engine.speller
    for line, word in words:
        typed, term, before = word[1], word[1].lower(), line[: word.start()]
        if term in seen or speller.literal.is_word(typed) or before.count("`") % 2:
            continue
        seen.add(term)
        is_right = uses[term] > 1 + (kind == "technical") or not typed.islower()
        if is_right and not (speller.knowledge.errors.listed(term) and uses[term] < 10):
            evidence = _evidence(engine, before, typed, finished=bool(word[2]))
            if not any(one.word.lower().replace("'", "") == typed.lower() for one in evidence.readings):
                yield Case(kind, typed, evidence, IN_FLOW, "", 0, point * CHANGED_IN_FLOW)
                yield Case(kind, typed, evidence, AFTER_PAUSE, "", 0, point * CHANGED_AFTER_PAUSE)


def _beginnings(engine: Engine, lines: list[str], point: float) -> Iterator[Case]:
    """A key is saved for each beginning of a word that Space completes to it."""
    for line in lines:
        for word in _WORD.finditer(line):
            for length in range(2, len(word[1])):
                evidence = _evidence(engine, line[: word.start()], word[1][:length])
                if any(one.completes and one.word == word[1] for one in evidence.readings[:1]):
                    yield Case("keys", word[1][:length], evidence, AFTER_PAUSE, word[1].lower(), point * KEYS_SAVED, 0)


def _changelogs(chance: random.Random) -> Iterator[Text]:
    paths = [Path("/usr/share/doc", f"{name}.gz") for name in CHANGELOGS.split()]
    if missing := [path.parent.name for path in paths if not path.exists()]:
        raise SystemExit(f"fitting Space needs the changelogs of these Debian packages: {' '.join(missing)}")
    for path in paths:
        lines = gzip.decompress(path.read_bytes()).decode(errors="replace").split("\n")
        paragraphs = list(dict.fromkeys(_prose(lines)))
        yield Text(path.parent.name, lines, cut(chance.sample(paragraphs, len(paragraphs)), CHANGELOG_WORDS)[0])


def _prose(lines: Iterable[str]) -> Iterator[str]:
    """The paragraphs and list items that are mostly words, less the lines that give credit."""
    kept = "\n".join("" if _CREDIT.search(line) else line for line in lines)
    for paragraph in regex.split(r"\n\s*(?:\n|[-*•] )", kept):
        chunks = paragraph.split()
        if len(chunks) > 3 and len(_WORD.findall(paragraph)) > 0.7 * len(chunks):
            yield " ".join(chunks)
