"""Turns a case-folded frequency list from the web back into words as they are written.

`rules` is a language's section of data/languages.toml, and a `dictionary` maps each form of a word to its lemma.
"""

import re
from collections.abc import Mapping
from typing import Any

Frequencies = dict[str, float]  # commonest first

_VARIANT = 0.02  # how common the Swiss `gross` is beside `groß`; the old `daß` is as rare again


def written(words: Frequencies, dictionary: Mapping[str, str], rules: Mapping[str, Any]) -> Frequencies:
    """With `ß`, the final `ς`, and the capital of a word that is seldom without one.

    >>> written({"strasse": 1, "τησ": 1}, {"Straße": "Straße"}, {"sharp": "strass", "perhaps_sharp": "eiss"})
    {'Straße': 1, 'Strasse': 0.02, 'της': 1}
    """
    nouns = set(rules.get("nouns", "").split())

    def cased(word: str) -> str | None:
        """As the dictionary has it."""
        form = next((form for form in (word, word.capitalize(), word.upper()) if form in dictionary), None)
        if form is None or not nouns:
            return form
        if (lemma := dictionary[form]).isupper() and lemma.lower() == word:
            return lemma
        return word.capitalize() if word in nouns or lemma.istitle() else form

    def compound(word: str) -> str:
        """Where nouns have capitals, a compound has one if its last part is a noun."""
        last = next(filter(None, (cased(word[cut:]) for cut in range(4, len(word) - 3))), "") if nouns else ""
        return word.capitalize() if last.istitle() else word

    result = {}
    for folded, share in words.items():
        word = folded[:-1] + "ς" if folded[-1] == "σ" and len(folded) > 1 else folded
        if "ss" in word and "sharp" in rules:
            perhaps = re.sub(rules["perhaps_sharp"], _sharpened, word)
            word = perhaps if perhaps != word and cased(perhaps) else re.sub(rules["sharp"], _sharpened, word)
        form = (cased(word) or compound(word)) if len(word) > 1 else word
        result[form] = share
        if folded in rules.get("either_way", ()):
            result |= dict.fromkeys([form, form.replace("ß", "ss")], share / 2)
        elif "ß" in form:
            result[form.replace("ß", "ss")] = share * _VARIANT
        elif "ss" in form and "sharp" in rules:
            old = re.sub(rules["once_sharp"], "ß", form)
            result.setdefault(old, share * _VARIANT**2)
    return result


def _sharpened(stem: re.Match[str]) -> str:
    return stem[0][:-2] + "ß"


def with_elisions(words: Frequencies, dictionary: Mapping[str, str], rules: Mapping[str, Any]) -> Frequencies:
    """With `l'homme` and the like, in place of the `l` that the list counts apart."""
    if "elisions" not in rules:
        return words
    function_words, verb_endings = set(rules["function_words"].split()), tuple(rules["verb_endings"])
    after = {word: share for word, share in words.items() if word[0].lower() in rules["vowels"] and len(word) > 1}
    # Any of them may follow any elision, but one of the wrong kind hardly ever does.
    kinds = {
        "content": {word: share * (0.002 if word in function_words else 1) for word, share in after.items()},
        "verbs": {
            word: share * (0.05 if word in function_words else 1)
            for word, share in after.items()
            if dictionary.get(word, "").endswith(verb_endings) and word.islower()
        },
    }
    result = dict(words)
    for elision, uses in rules["elisions"].items():
        named = {word: percent / 100 for word, percent in uses.items() if word not in ("rest", "share")}
        rest, total = kinds[uses["rest"]], words[elision] * uses.get("share", 0.98)
        scale = (1 - sum(named.values())) / sum(rest.values())
        result[elision] -= total
        for word, share in ({word: share * scale for word, share in rest.items()} | named).items():
            result[f"{elision}'{word}"] = total * share
            if (joined := elision + word) not in dictionary and words.get(joined, 1) < total * share / 20:
                result.pop(joined, None)  # it only lacks its apostrophe
    return result
