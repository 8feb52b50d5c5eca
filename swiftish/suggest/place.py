"""What kind of text the cursor is in."""

from typing import NamedTuple

import regex

from swiftish.text.tokens import LONGEST_WORD, WORD, lower

QUOTES = "\"'”’»)]"
EMPHASIS = "*_~"
CLOSING = ",.;:!?…" + QUOTES + EMPHASIS  # a word lasts through these, and through emoji
SENTENCE_BREAK = regex.compile(r"(?:^|[.!?] |\n)\W*")  # up to a sentence's first word, past any bullet or quote
_CLOSER = rf"[{regex.escape(CLOSING)}\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}\ufe0f\u200d]"
_SLIPPED = r"\p{L}+;(?i:[tsdm]|ll|re|ve)|\p{L}+\d\p{L}{2,}|\p{L}{3,}\d\p{L}?"  # don;t, w9rld, lik3
_CHUNK = regex.compile(r"(?r)\S*+")
_LAST_WORD = regex.compile(rf"(?r)(?<![\p{{L}}\p{{N}}])({_SLIPPED}|{WORD})({_CLOSER}*)")
_REST_OF_WORD = regex.compile(r"(?:['’]?[\p{L}\p{M}])*")
_OPENING = regex.compile(r"(?:\p{L}+(?:[—–…]|\.{3}))?[\"'“‘«¿¡(]*(?:\*{1,3}|_|~~)?[\"'“‘]?")
_REACH = 4 * LONGEST_WORD
_LINE_REACH = 500  # characters in which to look for an opening quote


class Word(NamedTuple):
    """The word that the cursor touches."""

    start: int
    typed: str  # up to the cursor, or to the closing punctuation
    closing: str  # the punctuation between it and the cursor
    rest: str  # its letters after the cursor
    is_prose: bool  # not part of an address, a path, a flag, an identifier or the like
    opening: str = ""  # what stands between the last white space and it


def word_at(text: str, cursor: int, typed_from: int | None = None) -> Word | None:
    """One typed wholly since `typed_from` stands alone, even if an old word follows with no space yet.

    >>> word_at("so *realy*", 10)
    Word(start=4, typed='realy', closing='*', rest='', is_prose=True, opening='*')
    """
    chunk, rest = chunk_before(text, cursor), _matched(_REST_OF_WORD.match(text, cursor, cursor + LONGEST_WORD))
    match = _LAST_WORD.match(chunk)
    follows = text[cursor : cursor + 1]
    if match and rest and typed_from is not None and typed_from <= cursor - len(chunk):
        rest = follows = ""
    if not match or len(match[1]) > LONGEST_WORD or (rest and match[2]):
        return Word(cursor, "", "", rest, False) if rest[:1].isalpha() else None
    opening, typed, closing = chunk[: match.start()], match[1], match[2]
    start = cursor - len(match[0])
    is_plural = len(typed) > 3 and typed.endswith("s")
    if closing in ("'", "’") and not is_plural and not is_open(text, start + len(typed), closing):
        return Word(start, typed + closing, "", rest, False, opening)  # on its way to don't
    stands_alone = bool(_OPENING.fullmatch(opening)) and (not follows.strip() or follows in CLOSING)
    is_clipped = opening.endswith("'") and "'" not in closing and len(typed) < 6  # 'tis, 'cause
    is_label = len(typed) == 1 and closing.startswith(")")  # (i)
    is_name = ("_" in opening and "_" not in closing) or any(map(str.isdigit, typed))  # _private, utf8
    is_pattern = any(mark in closing and not is_open(text, start + len(typed), mark) for mark in EMPHASIS)  # test*
    is_prose = stands_alone and not (is_clipped or is_label or is_name or is_pattern)
    return Word(start, typed, closing, rest, is_prose, opening)


def chunk_before(text: str, cursor: int) -> str:
    """The text between the last white space and the cursor."""
    return _matched(_CHUNK.match(text[max(0, cursor - _REACH) : cursor]))


def line_before(text: str, cursor: int) -> str:
    return text[text.rfind("\n", 0, cursor) + 1 : cursor]


def bare(chunk: str) -> str:
    """A typed word without its capitals or closing punctuation."""
    return lower(chunk.rstrip(CLOSING))


def is_open(text: str, cursor: int, mark: str) -> bool:
    """Whether a quote or an emphasis that this mark would close has been opened on the line.

    >>> is_open("it's 'so", 8, "'"), is_open("a *b* c", 7, "*"), is_open("2 * 3", 5, "*")
    (True, False, False)
    """
    line = line_before(text, cursor)[-_LINE_REACH:]
    marks = "['‘’]" if mark in "'’" else regex.escape(mark)
    opened_or_closed = regex.search(rf"(?r)(?<![\p{{L}}\p{{N}}])({marks})\p{{L}}|\S{marks}(?![\p{{L}}\p{{N}}])", line)
    return bool(opened_or_closed and opened_or_closed[1])


def in_code(text: str, cursor: int) -> bool:
    """Between backticks, in a fence, or on a line indented by four or more."""
    line = line_before(text, cursor)
    if line.startswith(("    ", "\t")) or line.count("`") % 2:
        return True
    fences = (text.startswith(fence) + text.count("\n" + fence, 0, cursor) for fence in ("```", "~~~"))
    return any(count % 2 for count in fences)


def _matched(match: regex.Match[str] | None) -> str:
    return match[0] if match else ""
