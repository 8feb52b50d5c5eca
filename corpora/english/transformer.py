"""SmolLM2, arranged to write many continuations of one prompt on a single core.

The batch shares the prompt's keys and values, the matrices are 8-bit, and the steps between them are compiled.
"""

from collections.abc import Callable

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import rms_norm, scaled_dot_product_attention, silu

MODEL = "HuggingFaceTB/SmolLM2-135M"
LAYERS, WIDTH, GROUPS, HEAD, ROPE = 30, 576, 3, 64, 100_000

Matrix = tuple[Tensor, Tensor]  # 8-bit rows, and the scale of each
Multiply = Callable[[Tensor, Matrix], Tensor]


class Transformer:
    """The teacher's forward pass, for many continuations at once."""

    def __init__(self, outputs: Tensor, batch: int, length: int) -> None:
        """It scores only the tokens in `outputs`, for `batch` continuations of up to `length` tokens."""
        file = load_file(hf_hub_download(MODEL, "model.safetensors"))
        weights = {name.removeprefix("model.").removesuffix(".weight"): value.float() for name, value in file.items()}
        # Rotating the residual stream changes no result, but spreads out the outliers that 8 bits cannot hold.
        rotation = torch.linalg.qr(torch.randn(WIDTH, WIDTH, generator=torch.Generator().manual_seed(0))).Q

        def reading(layer: str, norm: str, *names: str) -> Matrix:
            rows = torch.cat([weights[f"{layer}.{name}_proj"] for name in names])
            return _quantized(rows * weights[f"{layer}.{norm}_layernorm"] @ rotation)

        self.layers = [
            (
                reading(layer, "input", "self_attn.q", "self_attn.k", "self_attn.v"),
                _quantized(rotation.T @ weights[f"{layer}.self_attn.o_proj"]),
                reading(layer, "post_attention", "mlp.gate", "mlp.up"),
                _quantized(rotation.T @ weights[f"{layer}.mlp.down_proj"]),
            )
            for layer in (f"layers.{number}" for number in range(LAYERS))
        ]
        self.embeddings = weights["embed_tokens"] @ rotation
        head = weights["embed_tokens"][outputs] * weights["norm"] @ rotation
        self.head = (head - head.mean(0)).bfloat16()
        self.own = torch.zeros(LAYERS, 2, batch, GROUPS, length + 1, HEAD, dtype=torch.bfloat16)
        self.shared: list[Tensor] = []

    def read(self, prompt: list[int]) -> None:
        """Start every continuation from this prompt."""
        x, turn, self.shared = self.embeddings[prompt], _turn(torch.arange(len(prompt))), []
        for own, (qkv, *rest) in zip(self.own, self.layers, strict=True):
            queries, pairs = _project(x, qkv, turn, _exactly)
            pairs = pairs.transpose(1, 2)
            seen = scaled_dot_product_attention(queries.transpose(0, 1), *pairs, is_causal=True, enable_gqa=True)
            x = _digest(x, seen.transpose(0, 1), rest, _exactly)
            # Each row owns a copy of the last token, since a length of one would be compiled apart.
            self.shared.append(pairs[:, :, :-1].contiguous())
            own[:, :, :, 0] = pairs[:, None, :, -1]

    def step(self, tokens: Tensor, step: int) -> Tensor:
        """Add a token to each continuation, and give the logits of the next."""
        x, turn = self.embeddings[tokens], _turn(torch.tensor([self.shared[0].shape[2] + 1 + step]))
        for own, shared, (qkv, *rest) in zip(self.own, self.shared, self.layers, strict=True):
            queries, own[:, :, :, step + 1] = _project_quickly(x, qkv, turn, _roughly)
            so_far = own[:, :, :, : step + 2]
            torch._dynamo.mark_dynamic(so_far, 3)
            torch._dynamo.mark_dynamic(shared, 2)
            x = _attend_and_digest(x, queries, shared, so_far, rest)
        return (_normal(x).bfloat16() @ self.head.T).float()


def _project(x: Tensor, qkv: Matrix, turn: Tensor, multiply: Multiply) -> tuple[Tensor, Tensor]:
    """Each token's queries, and its keys and values."""
    heads = multiply(_normal(x), qkv).unflatten(1, (-1, HEAD))
    low, high = heads[:, :-GROUPS].chunk(2, 2)
    turned = torch.cat([low * turn[0] - high * turn[1], high * turn[0] + low * turn[1]], 2)
    return turned[:, :-GROUPS].bfloat16(), torch.stack([turned[:, -GROUPS:], heads[:, -GROUPS:]]).bfloat16()


def _digest(x: Tensor, seen: Tensor, matrices: list[Matrix], multiply: Multiply) -> Tensor:
    out, up, down = matrices
    x = x + multiply(seen.flatten(1).float(), out)
    gate, value = multiply(_normal(x), up).chunk(2, 1)
    return x + multiply(silu(gate) * value, down)


_project_quickly = torch.compile(_project)


@torch.compile
def _attend_and_digest(x: Tensor, queries: Tensor, shared: Tensor, own: Tensor, matrices: list[Matrix]) -> Tensor:
    """Attend to the prompt and to each row's own tokens apart, then weigh the two."""
    queries = queries.unflatten(1, (GROUPS, -1)) * HEAD**-0.5
    far = (queries.transpose(0, 1).flatten(1, 2) @ shared[0].mT).float()
    both = far.softmax(2).bfloat16() @ shared[1], far.logsumexp(2, keepdim=True)
    far_seen, far_weight = (part.unflatten(1, (len(x), -1)).transpose(0, 1).float() for part in both)
    near = (queries[:, :, :, None].float() * own[0, :, :, None].float()).sum(4, keepdim=True)
    near_seen = (near.softmax(3) * own[1, :, :, None].float()).sum(3)
    return _digest(x, near_seen.lerp(far_seen, (far_weight - near.logsumexp(3)).sigmoid()), matrices, _roughly)


def _quantized(rows: Tensor) -> Matrix:
    scales = rows.abs().amax(1, keepdim=True) / 127
    return (rows * (1 / scales)).round().to(torch.int8), scales


def _roughly(x: Tensor, matrix: Matrix) -> Tensor:
    rows, scales = _quantized(x)
    return torch._int_mm(rows, matrix[0].T) * scales * matrix[1].T


def _exactly(x: Tensor, matrix: Matrix) -> Tensor:
    return (x.bfloat16() @ matrix[0].bfloat16().T) * matrix[1].T


def _turn(positions: Tensor) -> Tensor:
    angles = positions[:, None, None] * ROPE ** -(torch.arange(0, HEAD, 2) / HEAD)
    return torch.stack([angles.cos(), angles.sin()])


def _normal(x: Tensor) -> Tensor:
    return rms_norm(x, [WIDTH], eps=1e-5)
