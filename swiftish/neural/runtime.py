"""ONNX Runtime, as it is set up here."""

import os
from pathlib import Path
from typing import Any

from swiftish.neural.files import GRAPH, WEIGHTS

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as it is imported
import onnxruntime  # type: ignore[import-untyped]

PACKED_BY = "prepacked-by"  # the file that names the release that prepacked the weights

share_buffer = onnxruntime.OrtValue.ortvalue_from_numpy


def open_session(folder: Path) -> Any:
    return _session(folder / GRAPH, _options())


def is_prepacked(folder: Path) -> bool:
    """Another release may rearrange them another way, and would then make its own copy."""
    marker = folder / PACKED_BY
    return marker.is_file() and marker.read_bytes() == onnxruntime.__version__.encode()


def save_prepacked(graph: bytes, source: Path, target: Path) -> None:
    """Write a graph, and its weights from `source` together with the prepacked ones, to `target`."""
    options = _options()
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(source))
    options.optimized_model_filepath = str(target / GRAPH)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", WEIGHTS)
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    _session(graph, options)
    (target / PACKED_BY).write_bytes(onnxruntime.__version__.encode())


def _options() -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # no pool to spin while idle, and the other cores stay the user's
    options.log_severity_level = 4
    options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is built fused
    return options


def _session(graph: Path | bytes, options: Any) -> Any:
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
