"""How a word is capitalised."""

NO_STYLE, LOWER, TITLE, UPPER, MIXED = STYLES = range(5)


def style(token: str) -> int:
    """
    >>> [style(token) for token in ["so", "I'm", "I", "NASA", "iPhone", "!"]]
    [1, 2, 2, 3, 4, 0]
    """
    if token.islower():
        return LOWER
    if token == token.lower():
        return NO_STYLE
    if token[1:] == token[1:].lower():
        return TITLE
    return UPPER if token.isupper() else MIXED


def styled(word: str, style: int) -> str:
    """The word in this style, where the style alone says how."""
    return {LOWER: str.lower, TITLE: str.capitalize, UPPER: str.upper}.get(style, str)(word)


def capitalise(word: str) -> str:
    """The word at the start of a sentence. One such as iPhone stays as it is."""
    if word.islower():
        return word[0].title() + word[1:]
    return word if style(word.partition(" ")[0]) == MIXED else word[:1].title() + word[1:]


def like(typed: str, word: str) -> str:
    """The word with the typist's capitals added to its own, and with their kind of apostrophe.

    >>> like("Tom", "tomorrow"), like("TOM", "tomorrow"), like("wed", "Wednesday"), like("parseA", "parseargs")
    ('Tomorrow', 'TOMORROW', 'Wednesday', 'parseArgs')
    """
    if "’" in typed:
        word = word.replace("'", "’")
    typed_style = style(typed)
    if typed_style == UPPER:
        return word if word.startswith(typed) and style(word) == MIXED else word.upper()
    if typed_style == MIXED and word.lower().startswith(typed.lower()):
        return typed + word[len(typed) :]
    return capitalise(word) if typed[:1].isupper() else word
