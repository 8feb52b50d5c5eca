"""The models on offer, and which of them are installed."""

import hashlib
import shutil
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from swiftish import paths
from swiftish.errors import SwiftishError

GRAPH, WEIGHTS, TOKENIZER = "graph.onnx", "weights.bin", "tokenizer.json"
SEAL = "seal"
FORMAT = 1  # raise it when the graph's inputs or outputs change
HEAD_SIZE = 64


@dataclass(frozen=True)
class Size:
    name: str
    revision: str
    sha256: str  # of the published weights
    megabytes: int  # to download
    layers: int
    heads: int
    shared_heads: int  # of keys and values
    summary: str

    @property
    def title(self) -> str:
        return f"SmolLM2-{self.name}"

    @property
    def repository(self) -> str:
        return f"HuggingFaceTB/{self.title}"

    @property
    def folder(self) -> Path:
        return root() / self.name


SIZES = {
    "135M": Size(
        name="135M",
        revision="93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        sha256="80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        megabytes=271,
        layers=30,
        heads=9,
        shared_heads=3,
        summary="the usual choice; the app then takes about 480 MB of memory",
    ),
    "360M": Size(
        name="360M",
        revision="f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
        sha256="7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        megabytes=726,
        layers=32,
        heads=15,
        shared_heads=5,
        summary="one or two more words in a hundred on the bar, for twice the CPU and about 850 MB of memory",
    ),
}
DEFAULT = SIZES["135M"]


def root() -> Path:
    return paths.models() / "neural"


def named(name: str) -> Size:
    if size := SIZES.get(name.upper()):
        return size
    raise SwiftishError(f"there is no size {name!r}; choose {' or '.join(SIZES)}")


def installed() -> list[Size]:
    return [size for size in SIZES.values() if size.folder.is_dir()]


def active() -> Size | None:
    """The installed size that was chosen last."""
    return max(installed(), key=lambda size: (root() / f"{size.name}.active").exists(), default=None)


def activate(size: Size) -> None:
    for marker in root().glob("*.active"):
        marker.unlink()
    (root() / f"{size.name}.active").touch()


def remove(size: Size) -> None:
    """Delete the model, and whatever an interrupted install left of it."""
    for leftover in root().glob(f"{size.name}*"):
        if leftover.is_dir():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()


def require_extra() -> None:
    if not all(map(find_spec, ["huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"])):
        raise SwiftishError(
            "the transformer's libraries are missing; in Swiftish's checkout, run pip install '.[neural]'"
        )


def ready() -> Size:
    """The active size, once it is certain that it can be run."""
    require_extra()
    size = active()
    if size is None:
        raise SwiftishError("the transformer is not installed; run `swiftish neural install`")
    if not intact(size.folder):
        raise SwiftishError(f"{size.title} is damaged or out of date; run `swiftish neural install --size {size.name}`")
    return size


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
