"""Rewrites a converted model so that each process that runs it needs little memory of its own.

ONNX Runtime multiplies by weights that it has first rearranged ("prepacked") for this processor. That copy is
private to the process, unless it is found in the weights file, which is mapped into memory and so shared.
What is left is mostly the key-value cache, which is as good in 16 bits as in 32.
"""

from pathlib import Path

import onnx
from onnx import TensorProto, helper

from swiftish.neural import runtime
from swiftish.neural.files import GRAPH

ATTENTION_FLOATS = 0, 7, 8, 10  # GroupQueryAttention's inputs besides the cache: queries, cosines, sines and mask


def compact(source: Path, target: Path) -> None:
    """Write the graph and its weights to another folder. They may have been compacted before."""
    model = onnx.load(source / GRAPH, load_external_data=False)
    _forget_prepacking(model.graph)
    _halve_cache(model.graph)
    runtime.save_prepacked(model.SerializeToString(), source, target)


def _forget_prepacking(graph: onnx.GraphProto) -> None:
    """Weights that are found prepacked would not be saved again."""
    for tensor in graph.initializer:
        for entry in [entry for entry in tensor.external_data if entry.key.startswith("prepacked")]:
            tensor.external_data.remove(entry)


def _halve_cache(graph: onnx.GraphProto) -> None:
    """Attention gets its inputs in 16 bits, and its output is cast back."""
    caches = [each.type.tensor_type for each in (*graph.input, *graph.output) if each.name.startswith(("past", "pres"))]
    if caches[0].elem_type == TensorProto.FLOAT16:
        return
    for cache in caches:
        cache.elem_type = TensorProto.FLOAT16
    casts: dict[str, onnx.NodeProto] = {}  # by their output; ONNX Runtime puts the nodes in order

    def cast(source: str, target: str, to: int) -> str:
        casts[target] = helper.make_node("Cast", [source], [target], to=to)
        return target

    for node in graph.node:
        if node.op_type == "GroupQueryAttention":
            for at in ATTENTION_FLOATS:
                node.input[at] = cast(node.input[at], f"{node.input[at]}_half", TensorProto.FLOAT16)
            attended, node.output[0] = node.output[0], f"{node.output[0]}_half"
            cast(node.output[0], attended, TensorProto.FLOAT)
    graph.node.extend(casts.values())
