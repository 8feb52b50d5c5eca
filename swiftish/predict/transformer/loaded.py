"""Everything about the transformer that is slow to import or to set up."""

from swiftish.neural.catalogue import ModelSpec
from swiftish.neural.model import Model
from swiftish.ngram.packing import Array
from swiftish.predict.base.model import Base
from swiftish.predict.prediction import Prediction
from swiftish.predict.transformer.mixture import Mixture
from swiftish.predict.transformer.pieces import Pieces
from swiftish.predict.transformer.refined import Refined, Source
from swiftish.predict.transformer.shares import Shares


class Loaded:
    """`model` and `refine` share no state, so each may have a thread of its own."""

    def __init__(self, size: ModelSpec, base: Base) -> None:
        self.model, self._base = Model(size), base
        self._pieces = Pieces(self.model.tokenizer, base.table.vocabulary)

    def refine(self, prediction: Prediction, tokens: Array, source: Source) -> Refined:
        return Refined(prediction, Shares(self._pieces, prediction, tokens), Mixture(self._base, prediction), source)
