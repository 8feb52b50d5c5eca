"""Everything about the transformer that is slow to import or to set up."""

from swiftish.neural.catalogue import Size
from swiftish.neural.model import Model
from swiftish.ngram.packing import Array
from swiftish.predict.base import Base
from swiftish.predict.mixture import Mixture
from swiftish.predict.pieces import Pieces
from swiftish.predict.prediction import Prediction
from swiftish.predict.refined import Refined, Source
from swiftish.predict.shares import Shares


class Loaded:
    """`model` and `refine` share no state, so each may have a thread of its own."""

    def __init__(self, size: Size, base: Base) -> None:
        self.model, self._base = Model(size), base
        self._pieces = Pieces(self.model.tokenizer, base.table.vocabulary)

    def refine(self, prediction: Prediction, tokens: Array, source: Source) -> Refined:
        return Refined(prediction, Shares(self._pieces, prediction, tokens), Mixture(self._base, prediction), source)
