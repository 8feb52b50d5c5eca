"""The dimmed text: the word being typed, and as many more as the model is confident of."""

from functools import lru_cache

from swiftish.parameters import suggest as fitted
from swiftish.personal.model import UserModel
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import State
from swiftish.suggest.bar import Bar, Edit, Kind, Suggestion
from swiftish.suggest.confidence import Evidence
from swiftish.suggest.context import Context
from swiftish.suggest.next_word import chance, spaced
from swiftish.suggest.place import CLOSING, SENTENCE_BREAK
from swiftish.suggest.recall import LONGEST, Recall
from swiftish.text.tokens import fold, is_word

MOST_STEPS = 8  # each costs a prediction
HOPELESS = 0.15  # a probability that no other evidence makes up for


def phrase(context: Context, bar: Bar) -> Suggestion | None:
    """What would carry on from the cursor. One doubtful word is not worth a glance, so alone it must be Space's."""
    prediction, typed = bar.prediction, bar.typed
    follows = context.text[context.cursor : context.cursor + 1]
    # Someone who is only moving through a text must not add to it with Right.
    is_wanted = follows in ("", "\n") if context.is_writing else not follows and bar.is_armed
    if prediction is None or not is_wanted:
        return None
    if context.rest_of_phrase:
        return Suggestion(Edit(context.cursor, context.cursor, context.rest_of_phrase), Kind.PHRASE)
    word, confidence = _first_word(bar, prediction)
    if bar.is_armed and not word:
        return None  # Space would change the typed letters, or close up a mark
    text = "" if prediction.state.is_near_secret else _recalled(prediction, typed, word if bar.is_armed else typed)
    if not text and word:
        more = _run_on(prediction.state.advance(word)) if confidence > fitted.LIKELY_START else ""
        is_for_right_alone = not context.completes and confidence > fitted.SURE_WORD  # Space will never take it
        text = word + more if more or bar.is_armed or is_for_right_alone else ""
    if text in ("", typed):
        return None
    return Suggestion(Edit(context.cursor - len(typed), context.cursor, text), Kind.PHRASE)


def _first_word(bar: Bar, prediction: Prediction) -> tuple[str, float]:
    """The word that the typed letters begin, and how sure that is."""
    typed, best = bar.typed, next(iter(bar.suggestions), None)
    if best is None or best.edit.stop - best.edit.start != len(typed) or best.edit.text.startswith(" "):
        word = ""
    else:
        is_word = best.kind not in (Kind.MARK, Kind.SHORTCUT) and not best.label.endswith(tuple(CLOSING))
        word = (
            best.label if (is_word or best.kind == Kind.EMOJI) and fold(best.label[: len(typed)]) == fold(typed) else ""
        )
    if bar.is_armed:
        return word, 1.0
    chances = {option: chance(prediction, option) for option in (typed, word) if option}
    if not (likeliest := max(chances, key=chances.__getitem__, default="")) or not chances[likeliest]:
        return "", 0.0
    return likeliest, chances[likeliest] / max(_mass(prediction, typed), chances[likeliest])


def _mass(prediction: Prediction, typed: str) -> float:
    """The probability of all words that start so."""
    span, own = prediction.lexicon.base.starting_with(fold(typed)), prediction.lexicon.own_starting_with(fold(typed))
    return float(prediction.probabilities[span.start : span.stop].sum() + prediction.probabilities.take(own).sum())


def best_token(prediction: Prediction) -> tuple[str, Evidence] | None:
    """The word or comma that a phrase would go on with, if the model's best guess is one, and is worth weighing."""
    id = int(prediction.probabilities.argmax())
    if prediction.probabilities.item(id) < HOPELESS or id == prediction.ids.item(-1):  # ha ha ha
        return None
    token = prediction.form(id)
    return (token, Evidence.of(prediction, id)) if token == "," or prediction.may_offer(id) else None


def _run_on(state: State) -> str:
    """The likeliest token, again and again, while they are likely all to be right. It ends on a word."""
    tokens, confidence = list[str](), 1.0
    while len(tokens) < MOST_STEPS and (best := best_token(state.distribution())):
        token, evidence = best
        confidence *= (step := evidence.confidence())
        if confidence <= (fitted.NEURAL_PHRASE if evidence.is_neural else fitted.PHRASE):
            break
        if step < fitted.FURTHER_WORD and any(map(is_word, tokens)):
            break  # if it is wrong, Right is of no use for the words before it either
        tokens.append(token)
        state = state.advance(token)
    return spaced(tokens).rstrip(",")


def _recalled(prediction: Prediction, typed: str, start: str) -> str:
    """The rest of an often-sent message that began as this one does, or as its last sentence does."""
    before, personal = prediction.text[-LONGEST:], prediction.personal
    recall = _recall(personal, personal.version)
    for opening in before, SENTENCE_BREAK.split(before)[-1]:
        if (opening or typed) and (rest := recall.rest(opening + start)) and " " in (opening + start + rest).strip():
            return start + rest
    return ""


@lru_cache(1)
def _recall(personal: UserModel, version: int) -> Recall:
    return Recall(personal.recent_messages)
