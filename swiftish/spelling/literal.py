"""What speaks for leaving a typed word as it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.unknown.model import Traits, technical_chance
from swiftish.predict.unknown.morphology import host, respellings, stems
from swiftish.spelling.capitals import is_first_person, is_shouting
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.readings import Reading, slipped
from swiftish.text.capitals import LOWER, MIXED, TITLE, UPPER, like, style
from swiftish.text.tokens import lower

ALWAYS = float("inf")
LOOKED_BACK = 16  # tokens, which tell whether the text is technical
OBSCURE, EXPECTED = 2e-6, 0.02  # a word with a smaller share may be only the start of one that is this likely here
SEEMS_FOREIGN, CARE_ABROAD = 0.1, 10  # at these odds, so much more care: English slips say little about other words
_VOWEL_POINT = re.compile("[\u0591-\u05c7\u064b-\u0652]")  # Hebrew and Arabic; word lists leave them out


class Setting(NamedTuple):
    """What the last words say about the text."""

    last: str  # the very last term
    leaning: int  # toward technical prose
    foreign_odds: float  # that it is in a language which the base model lacks


class Literal(NamedTuple):
    """The typed string read as itself. Like a Reading, it holds facts and no fitted number."""

    length: int = 0
    has_capital: bool = False
    known: float = 0.0  # its chance as a word of the user's or of another language
    related: tuple[tuple[float, str], ...] = ()  # the chances of words that it may stand for, and at which rates
    traits: Traits = Traits()
    rates: tuple[str, ...] = ()  # the names of the factors on its chance by its traits
    room: float = 1.0
    leaning: int = 0
    is_surname: bool = False  # by its capital, and the name before it

    def score(self, readings: list[Reading]) -> float:
        """P(the string was meant | context), or ALWAYS. Others' uses of it count as far as they are no slips."""
        return self._score(slipped(readings, written) if (written := self.traits.entry.written) else 0.0)

    def floor(self, share: float) -> float:
        """A score under which a correction has less than this share of the literal's, whatever suspicion it raises."""
        slight = self.traits.entry.written / 20  # a correction that scores less raises hardly any
        return max(share * self._score(ALWAYS), min(slight, share * self._score(slight)))

    def _score(self, slipped: float) -> float:
        suspicion = 0.0
        if written := self.traits.entry.written:
            times = fitted.SUSPICION * fitted.SUSPICION_GROWTH ** (min(self.length, 8) - 5)
            suspicion = (times * slipped / written) ** 2
        unlisted = fitted.UNLISTED_NAME if self.has_capital else 1
        chance = self.traits.chance(technical_chance(self.leaning), suspicion, unlisted) * self.room**fitted.ROOM_POWER
        for name in self.rates:
            chance *= getattr(fitted, name)
        return float(self.known + chance + sum(other * getattr(fitted, name) for other, name in self.related))


SURE = Literal(known=ALWAYS)


class LiteralScorer:
    """Gathers the evidence that a typed string was meant."""

    def __init__(self, predictor: Predictor, knowledge: Knowledge) -> None:
        self._predictor = predictor
        self._knowledge, self._table, self._unknown = knowledge, knowledge.table, knowledge.unknown
        self.setting = lru_cache(2)(self._setting)

    def evidence(self, typed: str, prediction: Prediction, completion: Reading | None) -> Literal:
        """`completion` is the best word that the string is the start of."""
        term, lexicon = lower(typed), prediction.lexicon
        if len(term) == 1 or style(typed) == MIXED or term.endswith("'") or _VOWEL_POINT.search(term):
            return SURE
        id, known, related = lexicon.id(term), 0.0, list[tuple[float, str]]()
        if id is not None and lexicon.is_own(id):
            known = self._learned(term, id, prediction)
        elif id is not None:
            if self._is_meant(typed, id, prediction, completion):
                return SURE
            usual = self._table.unigrams.item(id)
            if prediction.is_foreign(id):
                known = usual
            else:
                related.append((max(prediction.probabilities.item(id), usual), "UNCAPITALISED"))
        if known == ALWAYS or (id is not None and self._is_held(id, prediction)) or self._is_borrowed(term, prediction):
            return SURE
        setting, traits = self.setting(prediction), self._unknown.traits(term)
        if odds := setting.foreign_odds:
            known += odds * self._unknown.foreign_chance(term) * (CARE_ABROAD if odds > SEEMS_FOREIGN else 1)
        related += self._related(typed, prediction)
        rates, has_capital = self._capitals(typed, prediction), style(typed) > LOWER
        if self._knowledge.errors.listed(term):
            rates += ("MISSPELLING",)
            has_capital &= not (typed.isupper() and len(typed) > 3)  # DONT is shouted, and no acronym
            related = [one for one in related if one[1] != "TRIPLED"]
        room, is_surname = self._knowledge.room(prediction), "NAME" in rates and _follows_name(prediction)
        return Literal(len(term), has_capital, known, tuple(related), traits, rates, room, setting.leaning, is_surname)

    def shortened(self, literal: Literal, typed: str, completion: Reading | None) -> Literal:
        """Before punctuation, the start of a longer word may be short for it, and is then no slip of some other."""
        if completion and len(completion.word) > len(typed) + 1:
            return literal._replace(related=(*literal.related, (completion.here, "SHORTENED")))
        return literal

    def is_word(self, typed: str) -> bool:
        """Whether the base model knows it, and it has the capitals that it needs."""
        if (id := self._table.vocabulary.id(lower(typed))) is None:
            return False
        word = self._predictor.personal.form(id)
        return (word == typed and typed.islower()) or (style(typed) != MIXED and like(typed, word) == typed)

    def _setting(self, prediction: Prediction) -> Setting:
        ids = prediction.ids[-LOOKED_BACK:].tolist()
        return self.setting_after([prediction.lexicon.term(id) for id in ids if id >= 0])

    def setting_after(self, terms: list[str]) -> Setting:
        terms = terms[-LOOKED_BACK:]
        return Setting("".join(terms[-1:]), self._unknown.leaning(terms), self._unknown.foreign_odds(terms))

    def _is_meant(self, typed: str, id: int, prediction: Prediction, completion: Reading | None) -> bool:
        """Whether a word of the base model is beyond doubt."""
        is_only_a_start = completion and completion.here > EXPECTED and self._table.unigrams.item(id) < OBSCURE
        has_its_capitals = self.is_word(typed) or prediction.form(id, typed) == typed
        if has_its_capitals and not (is_only_a_start or prediction.is_foreign(id)):
            return True
        return prediction.uses(id) > 1 or not prediction.may_offer(id)  # theirs, or swearing

    def _is_held(self, id: int, prediction: Prediction) -> bool:
        """Whether the text or its surroundings have it already."""
        return prediction.uses(id) > prediction.personal.uses(id)

    def _is_borrowed(self, term: str, prediction: Prediction) -> bool:
        """Whether it goes on with a phrase such as `per se`, or is a small word of another language that opens one."""
        if not self._unknown.is_english:
            return False
        wordlist = self._unknown.wordlist
        return f"{self.setting(prediction).last} {term}" in wordlist.phrases or f" {term}" in wordlist.phrases

    def _learned(self, term: str, id: int, prediction: Prediction) -> float:
        uses, is_typo = prediction.personal.uses(id), prediction.state.predictor.typo_filter
        if not uses or (is_typo and is_typo(term, uses, prediction.personal)):
            return 0.0
        return ALWAYS if uses > 1 else prediction.probabilities.item(id)

    def _related(self, typed: str, prediction: Prediction) -> list[tuple[float, str]]:
        term, lexicon, chances = lower(typed), prediction.lexicon, prediction.probabilities
        plain = ((lexicon.base.id(word), rate) for word, rate in respellings(term, self._unknown.is_english))
        related = [(chances.item(id), rate) for id, rate in plain if id is not None]
        if len(lexicon) > len(lexicon.base):
            forms = map(lexicon.id, [term + "s", term + "'s", host(term), *stems(term)])
            related += [
                (chances.item(id), "INFLECTED")
                for id in forms
                if id and lexicon.is_own(id) and lexicon.term(id) != term
            ]
        return related

    def _capitals(self, typed: str, prediction: Prediction) -> tuple[str, ...]:
        if style(typed) == TITLE:
            return ("OPENING_NAME" if prediction.opens_sentence else "NAME",)
        return ("IN_CAPITALS",) if style(typed) == UPPER and not is_shouting(prediction) else ()


def _follows_name(prediction: Prediction) -> bool:
    """Whether the last word has a capital, and always does: a given name, or a title such as Dr."""
    id, base = prediction.ids.item(-1), prediction.lexicon.base
    if prediction.styles.item(-1) != TITLE or not 0 <= id < len(base):
        return False
    return style(word := base.form(id)) == TITLE and not is_first_person(word)
