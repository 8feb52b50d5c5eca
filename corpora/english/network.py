"""The student as it is trained. swiftish/predict/base/student.py is the same network as it runs."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, silu

from swiftish.predict.base.reader import OPENERS, REACH

LAST = 4  # tokens that are read one by one
HINT = 48  # numbers that sum up which kinds of word the table expects
FADINGS = (0.6, 0.9)  # earlier ones are blurred together, once for each of these


class Block(nn.Module):
    """A gated feed-forward layer."""

    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.up, self.down = nn.Linear(inputs, 2 * hidden), nn.Linear(hidden, outputs)

    def forward(self, x: Tensor) -> Tensor:
        gate, value = self.up(x).chunk(2, -1)
        return self.down(silu(gate) * value)


class Words(nn.Module):
    """A vector for each word: a projection of the teacher's, which makes little text go far, plus a part of its own."""

    def __init__(self, teachers: Tensor, width: int) -> None:
        super().__init__()
        self.teachers, self.projection = teachers, nn.Linear(teachers.shape[1], width, bias=False)
        self.own = nn.Parameter(torch.zeros(len(teachers), width))

    def forward(self, rows: Tensor | slice = slice(None)) -> Tensor:
        return self.projection(self.teachers[rows]) + self.own[rows]


class Network(nn.Module):
    """The student as it is trained: it scores the next word from the last few."""

    def __init__(self, inputs: Tensor, outputs: Tensor, width: int = 80, hidden: int = 256, out: int = 128) -> None:
        """From the teacher's embeddings of the words that it reads, and of those that it scores."""
        super().__init__()
        places, ages = torch.eye(OPENERS + REACH), torch.arange(OPENERS + REACH).flip(0) - LAST
        is_earlier = (ages >= 0) & (ages < REACH - LAST)
        blurs = [(1 - fading) ** 0.5 * fading**ages * is_earlier / 2 for fading in FADINGS]
        self.pool = nn.Parameter(torch.stack([*places[:OPENERS] / 2, *blurs, *places[-LAST:]]))
        self.inputs, self.outputs = Words(inputs, width), Words(outputs, out)
        self.hints = Words(outputs, HINT)
        self.first, self.second = Block(len(self.pool) * width + HINT, hidden, out), Block(out, out, out)
        self.trust, self.bias = nn.Linear(out, 1), nn.Parameter(torch.zeros(len(outputs)))
        for zero in self.outputs.projection.weight, *self.trust.parameters():  # it starts by correcting nothing
            nn.init.zeros_(zero)

    def read(self, windows: Tensor) -> Tensor:
        rows, places = windows.unique(return_inverse=True)
        return embedding(places, self.inputs(rows).float())

    def forward(self, words: Tensor, logs: Tensor) -> Tensor:
        """What to add to the table's natural logarithms, given what it has `read`."""
        hint = (logs / 2).exp() @ self.hints() / 4
        x = self.first(torch.cat([(self.pool @ words).flatten(1), hint], 1))
        x = x + self.second(x)
        return x @ self.outputs().T + self.bias + self.trust(x).float() * logs

    def weights(self, strength: float) -> dict[str, Tensor]:
        """As the student's file has them, with the correction scaled by `strength`."""
        blocks = {name: value for name, value in self.named_parameters() if name.startswith(("first", "second"))}
        return blocks | {
            "embeddings": self.inputs().half(),
            "hints": self.hints().T / 4,
            "pool": self.pool,
            "head.weight": torch.cat([self.outputs(), self.trust.weight]) * strength,
            "head.bias": torch.cat([self.bias, self.trust.bias]) * strength,
        }
