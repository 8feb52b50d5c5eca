"""The texts that the phrases are counted in, a paragraph at a time."""

import gettext
import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

_NAMES = {"de": "german", "fr": "french", "es": "spanish"}
_MARKUP = re.compile(r"<[^>]*>|%[\d$.]*[a-z]|\{[^}]*\}")


def everyday(code: str) -> list[str]:
    """Model-written messages: the greetings and first persons that the other texts lack."""
    return (Path(__file__).parent / "everyday" / f"{code}.txt").read_text("utf-8").splitlines()


def parliament(nltk_data: Path, code: str) -> Iterator[str]:
    """NLTK's sample of Europarl, with its elisions joined up again."""
    for path in sorted((nltk_data / "corpora/europarl_raw" / _NAMES[code]).iterdir()):
        yield from re.sub(r"(?<=\w)' (?=\w)", "'", path.read_text("utf-8")).splitlines()


def game(share: Path, code: str) -> Iterator[str]:
    """The dialogue and descriptions of Cataclysm: Dark Days Ahead."""
    for path in sorted(share.glob(f"locale/{code}*/LC_MESSAGES/cataclysm-dda.mo")):
        with path.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)._catalog
        for english, text in catalogue.items():
            if english and text != english and text.rstrip('" ').endswith((".", "!", "?")):
                yield _MARKUP.sub(" § ", text)


def help_pages(share: Path, code: str) -> Iterator[str]:
    """GNOME's help for users, less what is still in English."""
    english = set(_paragraphs(share / "help/C/gnome-help"))
    return (text for text in _paragraphs(share / "help" / code / "gnome-help") if text not in english)


def _paragraphs(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.page")):
        for paragraph in etree.parse(path).iter("{*}p"):
            yield " ".join("".join(paragraph.itertext()).split())


def definitions(share: Path, code: str) -> Iterator[str]:
    """Wiktionary's, as FreeDict has them. They are fragments, so they neither open nor close a sentence."""
    if name := {"de": "deu-fra", "fr": "fra-deu"}.get(code):
        with gzip.open(share / f"dictd/freedict-{name}.dict.dz", "rt", encoding="utf-8") as file:
            for line in file:
                # Headwords have a pronunciation, and translations are short or listed with commas.
                if " /" not in line and not line[0].isdigit() and line.count(" ") > 2 * line.count(",") + 3:
                    yield f"§ {line.rpartition(': ')[2].strip()}"
