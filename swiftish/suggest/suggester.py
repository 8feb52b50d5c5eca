"""The one ranker: the bar for a context."""

import re
from dataclasses import replace
from functools import partial

from swiftish.parameters import suggest as fitted
from swiftish.predict.predictor import Predictor, State
from swiftish.spelling.speller import Speller
from swiftish.suggest import emoji, shortcuts
from swiftish.suggest.bar import Bar, Edit, Kind, Suggestion
from swiftish.suggest.context import Context
from swiftish.suggest.current_word import CurrentWord
from swiftish.suggest.mashing.planner import Planner
from swiftish.suggest.mashing.rules import mashed_words, tokens_in
from swiftish.suggest.next_word import next_words, spaced
from swiftish.suggest.phrases import phrase
from swiftish.suggest.place import QUOTES, Word, bare, chunk_before, in_code, line_before, word_at
from swiftish.text.tokens import MARKS, STOPS, is_emoji

_JOINS = re.compile(r"""(?:^|\s)["'“‘«(\[*_]*\Z|[/-]\Z""")  # a word goes straight after this


class Suggester:
    """Ranks words, marks, endings, shortcuts and emoji, and decides whether Space takes the best."""

    def __init__(self, predictor: Predictor, speller: Speller) -> None:
        self.predictor, self.speller = predictor, speller
        self.planner = Planner(predictor)

    def bar(self, context: Context) -> Bar:
        is_code = in_code(context.text, context.cursor)
        may_act = context.settings.space != "plain" and not is_code
        chunk = chunk_before(context.text, context.cursor) if context.typed_from is not None else ""
        bar = self._for_shortcut(context, chunk) if may_act else None
        bar = bar or self._for_emoji(context, chunk, may_act)
        if not (bar or context.owes_space) and (word := word_at(context.text, context.cursor, context.typed_from)):
            bar = self._for_word(context, word, may_act and context.typed_from is not None)
        bar = bar or self._between_words(context, may_act)
        if bar.typed and bare(bar.typed) in context.refused:
            bar = replace(bar, is_armed=False)
        return bar if is_code or bar.find_phrase else replace(bar, find_phrase=partial(phrase, context))

    def _state(self, context: Context, position: int, *, use_cache: bool = True) -> State:
        return self.predictor.start(
            context.before(position), surroundings=context.surroundings, answers=context.answers, use_cache=use_cache
        )

    def _for_shortcut(self, context: Context, chunk: str) -> Bar | None:
        if text := shortcuts.expansion(chunk, context.settings.shortcuts):
            return Bar((_over(context, chunk, text, Kind.SHORTCUT),), True, chunk)
        return None

    def _for_emoji(self, context: Context, chunk: str, may_act: bool) -> Bar | None:
        """A colon and a name. Space takes only a whole name, after a pause: `:param` is no request."""
        is_parted = chunk.endswith(":") and _is_parted(context, chunk)
        if not (named := emoji.NAMED.fullmatch(":" * is_parted + chunk)):
            return None
        if not (found := self._emoji(context, named[1], chunk, is_parted)):
            return None
        is_armed = may_act and context.completes and emoji.is_name(named[1]) and not context.in_flow
        return Bar(tuple(found), is_armed, ": " * is_parted + chunk)

    def _emoji(self, context: Context, name: str, chunk: str, is_parted: bool) -> list[Suggestion]:
        personal = self.predictor.personal
        found = emoji.by_name(name, lambda each: (id := personal.lexicon.id(each)) is not None and personal.uses(id))
        typed = ": " * is_parted + chunk
        return [_over(context, typed, " " * is_parted + each, Kind.EMOJI) for each in found[: context.slots]]

    def _for_word(self, context: Context, word: Word, may_act: bool) -> Bar | None:
        """None once marks have closed a word that needs no change."""
        prediction = self._state(context, word.start).distribution(word.typed)
        ranked, is_armed = CurrentWord(context, word, prediction, self.speller).ranking(may_act)
        if word.closing and not is_armed:
            return None
        extras = self._extras(context, word)[: context.slots // 2]
        return Bar((*ranked[: context.slots - len(extras)], *extras), is_armed, word.typed + word.closing, prediction)

    def _extras(self, context: Context, word: Word) -> list[Suggestion]:
        """For the last slots: the shortcuts that begin so, and emoji if a colon has been spaced away from the name."""
        if context.typed_from is None or word.rest or word.closing:
            return []
        chunk = word.opening + word.typed
        texts = shortcuts.starting_with(chunk, context.settings.shortcuts)
        found = [_over(context, chunk, text, Kind.SHORTCUT) for text in texts]
        if len(chunk) > 1 and _is_parted(context, chunk):
            found += self._emoji(context, chunk, chunk, is_parted=True)
        return found

    def _between_words(self, context: Context, may_act: bool) -> Bar:
        may_add = may_act and context.adds_words and context.settings.space == "predict"
        if context.mashed_from is not None:
            return self._mashing(context, context.mashed_from, may_add)
        prediction = self._state(context, context.cursor).distribution()
        suggestions = tuple(_added(context, text, score) for text, score in next_words(prediction, context.slots))
        is_armed = may_add and bool(suggestions) and _wants_word(context, suggestions[0].score)
        return Bar(suggestions, is_armed and prediction.has_phrases, "", prediction)

    def _mashing(self, context: Context, start: int, may_add: bool) -> Bar:
        """The typical sentence's next word, with the rest of it dimmed, and the likeliest others beside it."""
        state = self._state(context, context.cursor, use_cache=False)  # lasting habits, not the latest words
        prediction, run = state.distribution(neural=False), context.text[start : context.cursor]
        plan = self.planner.rest(context.before(start), run, context.surroundings)
        scores = dict(mashed_words(prediction, tokens_in(run)))
        words = list(dict.fromkeys([*plan[:1], *scores]))[: context.slots]
        suggestions = tuple(_added(context, word, scores.get(word, 0.0)) for word in words)
        is_armed = may_add and bool(suggestions) and prediction.has_phrases and _wants_word(context, 1.0)
        rest = _over(context, "", spaced(plan).lstrip(), Kind.PHRASE)
        is_shown = is_armed and plan and plan[0] not in MARKS
        return Bar(suggestions, is_armed, "", prediction, lambda _: rest if is_shown else None)


def _is_parted(context: Context, chunk: str) -> bool:
    """Whether the keyboard has spaced it away from a colon, which closed up to a pick."""
    return context.is_auto_spaced and context.text.endswith(f": {chunk}", 0, context.cursor)


def _over(context: Context, typed: str, text: str, kind: Kind) -> Suggestion:
    """A suggestion in place of what stands just before the cursor."""
    return Suggestion(Edit(context.cursor - len(typed), context.cursor, text), kind)


def _added(context: Context, text: str, score: float) -> Suggestion:
    """A mark closes up to the word before it, and anything else stands one space apart."""
    before = context.text[max(0, context.cursor - 80) : context.cursor]
    spaces = before[len(before.rstrip(" ")) :]
    if text in MARKS:
        return Suggestion(Edit(context.cursor - len(spaces), context.cursor, text), Kind.MARK, score)
    spare = len(spaces) - 1 if context.spaces > 1 and line_before(before, len(before)).strip() else 0
    edit = Edit(context.cursor - spare, context.cursor, text if _JOINS.search(before) else f" {text}")
    return Suggestion(edit, Kind.EMOJI if is_emoji(text) else Kind.WORD, score)


def _wants_word(context: Context, probability: float) -> bool:
    """Whether Space, with no letter typed, asks for a next word that is this likely."""
    text, cursor = context.text, context.cursor
    if not text:
        return True
    line = line_before(text, cursor)
    if not line.strip() or not line.endswith(" ") or text[cursor : cursor + 1].strip():
        return False
    is_mashing = context.follows_space or context.spaces > 1
    if not is_mashing and context.spaces and line.rstrip().rstrip(QUOTES).endswith((*STOPS, "…")):
        return False  # two spaces after a sentence are a habit
    return is_mashing or not context.in_flow or probability > fitted.SURE_WORD
