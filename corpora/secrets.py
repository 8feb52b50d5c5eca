"""Build the word lists that masking needs, from wordfreq and BIP 39: python -m corpora.secrets"""

from mnemonic import Mnemonic
from wordfreq import available_languages, top_n_list

from swiftish.text.secrets import cues, wordlists
from swiftish.text.tokens import fold

FUNCTION_WORDS, COMMON_WORDS = 250, 3000  # by rank
# Rare elsewhere, but usual beside "password", in many languages.
ABOUT_PASSWORDS = {"forgot", "forgotten", "reset", "expired", "logged", "email", "username", "router", "default"}
ENDINGS = ("s", "ed", "ing", "ly")
WITHOUT_SPACES = {"ja", "zh"}
DIGITS = {"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}  # a run is as secret
SEED_LANGUAGES = ("czech", "english", "french", "italian", "portuguese", "spanish")


def main() -> None:
    codes = ["en", *sorted(set(available_languages()) - WITHOUT_SPACES - {"en"})]
    wordlists.COMMON_WORDS.write_text("".join(map(_row, codes)), "utf-8")
    seeds = {fold(word) for language in SEED_LANGUAGES for word in Mnemonic(language).wordlist} | DIGITS
    wordlists.SEED_WORDS.write_text(" ".join(sorted(seeds)) + "\n", "utf-8")


def _row(code: str) -> str:
    ranked = top_n_list(code, COMMON_WORDS)
    function_words, common_words = _words(ranked[:FUNCTION_WORDS]), _words(ranked) | ABOUT_PASSWORDS
    if code == "en":  # where a few endings make most of a word's forms
        forms = {stem + ending for word in common_words for stem in (word, word.rstrip("e")) for ending in ENDINGS}
        common_words |= forms & _words(top_n_list(code, 20_000))
    return f"{code}\t{' '.join(sorted(function_words))}\t{' '.join(sorted(common_words - function_words))}\n"


def _words(entries: list[str]) -> set[str]:
    """As masking splits and folds them. wordfreq has no final sigma, which a text's words do."""
    words = {word for word in cues.split(" ".join(entries))[0] if not any(map(str.isdigit, word))}
    return words | {word[:-1] + "ς" for word in words if word.endswith("σ")}


if __name__ == "__main__":
    main()
