"""What kind of text the cursor is in."""

from typing import NamedTuple

import regex

from swiftish.keyboard.draft import Draft, Origin
from swiftish.text.secrets import LONGEST_WORD
from swiftish.text.tokens import STOPS, WORD, lower

_QUOTES = "\"'”’»)]"
CLOSING = ",.;:!?…" + _QUOTES  # a word lasts through these
_CHUNK = regex.compile(r"(?r)\S*+")
_LAST_WORD = regex.compile(rf"(?r)(?<![\p{{L}}\p{{N}}])({WORD})([{regex.escape(CLOSING)}]*)")
_REST_OF_WORD = regex.compile(r"(?:['’]?[\p{L}\p{M}])*")
_OPENING = regex.compile(r"(?:\p{L}+(?:[—–…]|\.{3}))?[\"'“‘«¿¡(]*")
_REACH = 4 * LONGEST_WORD


class Word(NamedTuple):
    """The word that the cursor touches."""

    start: int
    typed: str  # up to the cursor, or to the closing punctuation
    closing: str  # the punctuation between it and the cursor
    rest: str  # its letters after the cursor
    is_prose: bool  # not part of an address, a path, a flag, an identifier or the like


def word_at(draft: Draft, typed_from: int | None = None) -> Word | None:
    """One typed wholly since `typed_from` stands alone, even if an old word follows with no space yet."""
    text, cursor = draft.text, draft.cursor
    chunk, rest = chunk_before(draft), _matched(_REST_OF_WORD.match(text, cursor, cursor + LONGEST_WORD))
    match = _LAST_WORD.match(chunk)
    follows = text[cursor : cursor + 1]
    if match and rest and typed_from is not None and typed_from <= cursor - len(chunk):
        rest = follows = ""
    if not match or len(match[1]) > LONGEST_WORD or (rest and match[2]):
        return Word(cursor, "", "", rest, False) if rest[:1].isalpha() else None
    opening, typed, closing = chunk[: match.start()], match[1], match[2]
    if closing in ("'", "’") and not opening:  # on its way to don't
        return Word(cursor - len(match[0]), typed + closing, "", rest, False)
    is_prose = bool(_OPENING.fullmatch(opening)) and (not follows.strip() or follows in CLOSING)
    is_clipped = opening.endswith("'") and "'" not in closing and len(typed) < 6  # 'tis, 'cause
    is_label = len(typed) == 1 and closing.startswith(")")  # (i)
    return Word(cursor - len(match[0]), typed, closing, rest, is_prose and not (is_clipped or is_label))


def chunk_before(draft: Draft) -> str:
    """The text between the last white space and the cursor."""
    return _matched(_CHUNK.match(draft.text[max(0, draft.cursor - _REACH) : draft.cursor]))


def bare(chunk: str) -> str:
    """A typed word without its capitals or closing punctuation."""
    return lower(chunk.rstrip(CLOSING))


def closes_up(draft: Draft, character: str) -> bool:
    """Whether this character belongs in place of the space that was put in after a word."""
    line = _line_before(draft)
    if character == '"':
        return line.endswith(" ") and line.count('"') % 2 == 1
    return character in ",.!?;:)]”»" and line.endswith(" ") and line[-2:-1] not in " ,.!?"


def in_code(draft: Draft) -> bool:
    """Between backticks, in a fence, or on a line indented by four or more."""
    text, line = draft.text, _line_before(draft)
    if line.startswith(("    ", "\t")) or line.count("`") % 2:
        return True
    fences = (text.startswith(fence) + text.count("\n" + fence, 0, draft.cursor) for fence in ("```", "~~~"))
    return any(count % 2 for count in fences)


def wants_word(draft: Draft) -> bool:
    """Whether Space here, with no letter typed, asks for the next word."""
    text, cursor, line = draft.text, draft.cursor, _line_before(draft)
    if not text:
        return True
    if not line.strip() or not line.endswith(" ") or text[cursor : cursor + 1].strip():
        return False
    last = line.rstrip().rstrip(_QUOTES)
    if not last.endswith((*STOPS, "…")):
        return True
    # Two spaces after a sentence are a habit, unless Space itself ended it.
    was_offered = draft.origins[cursor - len(line) + len(last) - 1] in (Origin.MASHED, Origin.PICKED)
    return was_offered or draft.origins[cursor - 1] == Origin.OLD


def _line_before(draft: Draft) -> str:
    return draft.text[draft.text.rfind("\n", 0, draft.cursor) + 1 : draft.cursor]


def _matched(match: regex.Match[str] | None) -> str:
    return match[0] if match else ""
