"""Builds an ONNX graph with 8-bit weights from a Llama model's published ones.

The graph reads some new `tokens` at given `positions`, adds their keys and values to the cache, and gives
the `logits` after the `wanted` ones. `mask` is added to the attention scores, so that one run can try
several continuations that do not see each other.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx  # also teaches NumPy the bfloat16 that the weights are in
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from swiftish.neural.config import LlamaConfig, read_config
from swiftish.neural.files import GRAPH, PUBLISHED, WEIGHTS
from swiftish.ngram.packing import Array

BLOCK = 32  # weights that share a scale; 64 is no faster, and strays three times as far from the published model
POSITIONS = 4096
PAGE = 4096


class Graph:
    """Collects nodes, and writes large constants straight to the weights file."""

    def __init__(self, config: LlamaConfig, weights: BinaryIO) -> None:
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights = weights

    def constant(self, array: Array) -> str:
        name = f"constant{len(self.constants)}"
        if array.nbytes < PAGE:
            tensor = numpy_helper.from_array(array, name)
        else:
            tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in {"location": WEIGHTS, "offset": self._weights.tell(), "length": array.nbytes}.items():
                tensor.external_data.add(key=key, value=str(value))
            self._weights.write(array.tobytes() + bytes(-array.nbytes % PAGE))
        self.constants.append(tensor)
        return name

    def add(self, operator: str, *inputs: str, outputs: list[str] | None = None, **attributes: Any) -> str:
        outputs = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def contributed(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.add(operator, *inputs, domain="com.microsoft", **attributes)

    def normalize(self, x: str, gain: Array) -> str:
        return self.add(
            "SimplifiedLayerNormalization", x, self.constant(gain), axis=-1, epsilon=self.config.rms_norm_eps
        )

    def project(self, x: str, matrix: Array, outputs: list[str] | None = None) -> str:
        rows, columns = matrix.shape
        levels, scales = map(self.constant, quantize(matrix))
        shape = {"N": rows, "K": columns, "bits": 8, "block_size": BLOCK}
        return self.contributed("MatMulNBits", x, levels, scales, outputs=outputs, accuracy_level=4, **shape)

    def look_up(self, ids: str, matrix: Array) -> str:
        levels, scales = quantize(matrix)
        table = self.constant(levels.reshape(matrix.shape)), ids, self.constant(scales)
        return self.contributed("GatherBlockQuantized", *table, bits=8, block_size=BLOCK, quantize_axis=1)


def quantize(matrix: Array) -> tuple[Array, Array]:
    """Bytes and a scale for each block of a row, such that weight ≈ (byte - 128) × scale."""
    blocks = matrix.reshape(len(matrix), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2) / 127, np.float32(1e-12))
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales


def convert(source: Path, folder: Path, progress: Callable[[float], None]) -> None:
    config = read_config(source)
    with safe_open(source / PUBLISHED, "numpy") as tensors, (folder / WEIGHTS).open("wb") as weights:

        def read(name: str) -> Array:
            return np.asarray(tensors.get_tensor(f"model.{name}.weight"), np.float32)

        graph = Graph(config, weights)
        angles = np.outer(
            np.arange(POSITIONS), config.rope_theta ** -(np.arange(0, config.head_dim, 2) / config.head_dim)
        )
        rotary = [graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]
        x = graph.look_up("tokens", read("embed_tokens"))
        for layer in range(config.num_hidden_layers):
            x = graph.add("Add", x, _attention(graph, x, read, layer, rotary))
            x = graph.add("Add", x, _feed_forward(graph, x, read, layer))
            progress((layer + 1) / config.num_hidden_layers)
        x = graph.normalize(graph.add("Gather", x, "wanted", axis=1), read("norm"))
        graph.project(x, read("embed_tokens"), outputs=["logits"])
    onnx.save(_model(graph), folder / GRAPH)


def _attention(graph: Graph, x: str, read: Callable[[str], Array], layer: int, rotary: list[str]) -> str:
    x = graph.normalize(x, read(f"layers.{layer}.input_layernorm"))
    packed = graph.project(x, np.concatenate([read(f"layers.{layer}.self_attn.{part}_proj") for part in "qkv"]))
    past = [f"past{2 * layer}", f"past{2 * layer + 1}"]
    attended = graph.contributed(
        "GroupQueryAttention",
        *(packed, "", "", *past, "last", "total", *rotary, "positions", "mask"),
        outputs=[f"attended{layer}", f"present{2 * layer}", f"present{2 * layer + 1}"],
        num_heads=graph.config.num_attention_heads,
        kv_num_heads=graph.config.num_key_value_heads,
        do_rotary=1,
    )
    return graph.project(attended, read(f"layers.{layer}.self_attn.o_proj"))


def _feed_forward(graph: Graph, x: str, read: Callable[[str], Array], layer: int) -> str:
    x = graph.normalize(x, read(f"layers.{layer}.post_attention_layernorm"))
    gate, up = (graph.project(x, read(f"layers.{layer}.mlp.{part}_proj")) for part in ("gate", "up"))
    gated = graph.add("Mul", graph.contributed("QuickGelu", gate, alpha=1.0), up)  # with alpha 1, this is SiLU
    return graph.project(gated, read(f"layers.{layer}.mlp.down_proj"))


def _model(graph: Graph) -> onnx.ModelProto:
    value = helper.make_tensor_value_info

    def cache(name: str) -> list[onnx.ValueInfoProto]:
        shape: list[int | str] = [1, graph.config.num_key_value_heads, "capacity", graph.config.head_dim]
        return [
            value(f"{name}{index}", TensorProto.FLOAT, shape) for index in range(2 * graph.config.num_hidden_layers)
        ]

    inputs = [
        value("tokens", TensorProto.INT64, [1, "new"]),
        value("positions", TensorProto.INT64, [1, "new"]),
        value("mask", TensorProto.FLOAT, [1, 1, "new", "seen"]),
        value("wanted", TensorProto.INT64, ["rows"]),
        value("last", TensorProto.INT32, [1]),
        value("total", TensorProto.INT32, []),
        *cache("past"),
    ]
    outputs = [value("logits", TensorProto.FLOAT, [1, "rows", "vocabulary"]), *cache("present")]
    return helper.make_model(
        helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)],
        ir_version=10,
    )
