import numpy as np
import pytest

from swiftish.predict.base.model import Base
from swiftish.text.tokens import START, terms


@pytest.fixture(scope="session")
def base():
    return Base()


@pytest.fixture(scope="session")
def after(base):
    """The distribution after a text, by id."""

    def distribution(text):
        find, p = base.table.vocabulary.id, np.empty(len(base.table.vocabulary), np.float32)
        base.distribution([-1 if (id := find(term)) is None else id for term in [START, *terms(text)]], p)
        return p

    return distribution
