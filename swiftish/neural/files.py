"""The files of an installed model, and the seal that shows that they are whole."""

import hashlib
from pathlib import Path

GRAPH, WEIGHTS, TOKENIZER, SEAL = "graph.onnx", "weights.bin", "tokenizer.json", "seal"
CONFIG, PUBLISHED = "config.json", "model.safetensors"  # what it is converted from
FORMAT = b"2"  # raise it when the graph's inputs or outputs change
FORMATS = b"1", FORMAT  # that can be run; the first has a cache of 32 bits


def seal(folder: Path) -> None:
    (folder / SEAL).write_bytes(FORMAT + b" " + _fingerprint(folder))


def intact(folder: Path) -> bool:
    """Damaged weights would load and run, and quietly predict worse. This reads every byte."""
    try:
        format, _, fingerprint = (folder / SEAL).read_bytes().partition(b" ")
        return format in FORMATS and fingerprint == _fingerprint(folder)
    except OSError:
        return False


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fingerprint(folder: Path) -> bytes:
    return " ".join(sha256(folder / name) for name in (GRAPH, WEIGHTS, TOKENIZER)).encode()
