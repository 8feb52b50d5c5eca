"""The text around a draft: the screen, or the rest of an edited file. It is context, and is never learned."""

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.personal.encoding import Stream, decode
from swiftish.personal.model import UserModel
from swiftish.predict.context import Context
from swiftish.text.secrets import mask


class Surroundings:
    """Such a text, read once for one version of the user model, without its secrets and forgotten words."""

    def __init__(self, text: str, personal: UserModel) -> None:
        self.given, self.text = text, personal.bans.censor(mask(text))
        read = Context.blank(personal.encoder, personal.lexicon).then(self.text)
        self.lexicon, self.mixed = read.lexicon, read.mixed
        ids, styles = decode(read.codes if text else b"")
        personal.encoder.drop_forced_capitals(ids, styles)
        self.stream = Stream(ids, styles, np.ones(len(ids), np.float32))
        self._counts = np.bincount(ids[ids != BREAK])

    def count(self, id: int) -> int:
        """How often it has this term."""
        return int(self._counts[id]) if id < len(self._counts) else 0
