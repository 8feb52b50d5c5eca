"""Known words whose capitals are surely not meant: THe, i, london, Ill."""

from swiftish.parameters import spelling as fitted
from swiftish.predict.prediction import Prediction
from swiftish.predict.unknown.model import technical_chance
from swiftish.predict.unknown.wordlist import IS_NAME
from swiftish.spelling.capitals import is_first_person, is_shift_slip
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.literal import SEEMS_FOREIGN, Setting
from swiftish.text.capitals import TITLE, style
from swiftish.text.tokens import lower

# `i` is a letter, and `Id` a word, where the pronoun has less than this much of its usual chance: in everyday and in
# technical text.
UNEXPECTED, UNEXPECTED_IF_TECHNICAL = 0.1, 1.0
BORROWED = 30  # a name that is so many times as common in another language is one of its words too
WITHOUT_APOSTROPHE = ("Ill", "Id")  # the only known words with the right capitals that the context can tell against


def recased(typed: str, id: int, prediction: Prediction, knowledge: Knowledge, setting: Setting) -> str | None:
    """What a word of the base model was meant as, if its capitals show that."""
    term, table = lower(typed), knowledge.table
    word = prediction.form(id, term)
    if is_shift_slip(typed) and style(word) <= TITLE and table.unigrams[id] > fitted.EVERYDAY:
        return typed.capitalize()
    if not knowledge.is_in("en", prediction) or setting.foreign_odds > SEEMS_FOREIGN:
        return None

    def fits(pronoun: int) -> bool:
        usual = table.unigrams.item(pronoun) or 1  # a table from another tool may give a word no chance at all
        return is_pronoun(prediction.probabilities.item(pronoun) / usual, knowledge, setting)

    if typed in WITHOUT_APOSTROPHE and not prediction.opens_sentence:
        meant = table.vocabulary.id(f"i'{term[1:]}")
        return f"I'{term[1:]}" if meant is not None and fits(meant) else None
    if not (typed.islower() and style(word) == TITLE and prediction.may_offer(id)):
        return None
    if is_first_person(word):
        return typed.capitalize() if len(term) > 1 or fits(id) else None
    entry = knowledge.unknown.entry(term)
    is_only_a_name = entry.flags & IS_NAME and entry.foreign < BORROWED * entry.written and len(term) > 3
    is_also_a_command = entry.jargon > 1 and table.unigrams.item(id) < fitted.RARE_NAME
    is_held = prediction.uses(id) > prediction.personal.uses(id)
    return typed.capitalize() if is_only_a_name and not (is_also_a_command or is_held) else None


def is_pronoun(expected: float, knowledge: Knowledge, setting: Setting) -> bool:
    """Whether `I` is meant, where it has so many times its usual chance.

    It is not after the name of a command, as in `npm i`, nor where a variable is likelier, as in `for i`.
    """
    if knowledge.table.vocabulary.id(setting.last) is None and knowledge.unknown.entry(setting.last).jargon > 1:
        return False
    return expected > UNEXPECTED + UNEXPECTED_IF_TECHNICAL * technical_chance(setting.leaning)
