"""Record a small network's weights and answers, so that the tests can hold the NumPy student to them without PyTorch.

Run `python -m corpora.english.parity` after changing network.py.
"""

from pathlib import Path

import numpy as np
import torch

from corpora.english.network import Network
from swiftish.predict.base.reader import OPENERS, REACH

RECORDING = Path(__file__).parents[2] / "tests" / "english" / "network.npz"
READ, SCORED, EXAMPLES = 30, 20, 5


@torch.no_grad()
def record() -> None:
    torch.manual_seed(0)
    network = Network(torch.randn(READ, 7), torch.randn(SCORED, 7), width=4, hidden=6, out=5)
    for parameter in network.parameters():  # some start at zero, which would hide their being left out
        parameter.normal_(std=0.3)
    windows, logs = torch.randint(READ, (EXAMPLES, OPENERS + REACH)), torch.randn(EXAMPLES, SCORED).log_softmax(1)
    after = (logs + network(network.read(windows), logs)).softmax(1)
    arrays = network.weights(strength=1) | {"rows": torch.arange(READ), "shortlist": torch.arange(SCORED)}
    arrays |= {"windows": windows, "before": logs.exp(), "after": after}
    np.savez_compressed(RECORDING, **{name: array.detach().numpy() for name, array in arrays.items()})


if __name__ == "__main__":
    record()
