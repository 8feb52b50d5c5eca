"""The shape of a published model."""

import json
from pathlib import Path
from typing import NamedTuple

from safetensors import safe_open

from swiftish.errors import SwiftishError
from swiftish.neural.files import CONFIG, PUBLISHED


class LlamaConfig(NamedTuple):
    """What the converter must know besides the weights, under the names that `config.json` has for it."""

    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    head_dim: int
    rope_theta: float
    rms_norm_eps: float


def read_config(folder: Path) -> LlamaConfig:
    if not (folder / CONFIG).exists():
        return _of_smollm2(folder / PUBLISHED)
    try:
        fields = json.loads((folder / CONFIG).read_bytes())
        fields.setdefault("head_dim", fields["hidden_size"] // fields["num_attention_heads"])
        return LlamaConfig(*(kind(fields[name]) for name, kind in LlamaConfig.__annotations__.items()))
    except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise SwiftishError(f"{folder / CONFIG} does not describe a Llama model; fetch it again") from error


def _of_smollm2(weights: Path) -> LlamaConfig:
    """`--from` asks only for the weights and the tokenizer. The sizes of SmolLM2 differ in what the weights show."""
    head_dim = 64
    with safe_open(weights, "numpy") as tensors:
        layers = sum(name.endswith("q_proj.weight") for name in tensors.keys())  # noqa: SIM118
        queries, keys = (tensors.get_slice(f"model.layers.0.self_attn.{p}_proj.weight").get_shape()[0] for p in "qk")
    return LlamaConfig(layers, queries // head_dim, keys // head_dim, head_dim, rope_theta=1e5, rms_norm_eps=1e-5)
