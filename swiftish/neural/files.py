"""The files of an installed model, and the seal that shows that they are whole."""

import hashlib
from pathlib import Path

GRAPH, WEIGHTS, TOKENIZER, SEAL = "graph.onnx", "weights.bin", "tokenizer.json", "seal"
CONFIG, PUBLISHED = "config.json", "model.safetensors"  # what it is converted from
FORMAT = 1  # raise it when the graph's inputs or outputs change


def seal(folder: Path) -> None:
    (folder / SEAL).write_bytes(_fingerprint(folder))


def intact(folder: Path) -> bool:
    """Damaged weights would load and run, and quietly predict worse. This reads every byte."""
    try:
        return (folder / SEAL).read_bytes() == _fingerprint(folder)
    except OSError:
        return False


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fingerprint(folder: Path) -> bytes:
    return " ".join([str(FORMAT), *(sha256(folder / name) for name in (GRAPH, WEIGHTS, TOKENIZER))]).encode()
