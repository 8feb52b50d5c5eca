"""The textbook's extra step after the tokenizer: `I'm` is the two words `I` and `'m`."""

import regex

from swiftish.text.tokens import tokenize

_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))"
_ALONE = regex.compile(_CLITIC)
_ATTACHED = regex.compile(rf"(?<=.)(?={_CLITIC}{{1,4}}$)")


def textbook_tokens(text: str) -> list[str]:
    """Words, clitics and marks, as written. Clitics that stand apart already stay whole.

    >>> textbook_tokens("I'm sure she wouldn't've, and I 'm right")
    ['I', "'m", 'sure', 'she', 'would', "n't", "'ve", ',', 'and', 'I', "'m", 'right']
    """
    tokens = []
    for chunk in text.split():
        if chunk.isalpha() or is_clitic(chunk):
            tokens.append(chunk)
        else:
            tokens += [piece for token in tokenize(chunk) for piece in _ATTACHED.split(token)]
    return tokens


def is_clitic(token: str) -> bool:
    return _ALONE.fullmatch(token) is not None
