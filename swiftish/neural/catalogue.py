"""The models on offer, and which of them are installed."""

import shutil
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from swiftish import paths
from swiftish.errors import SwiftishError

LIBRARIES = "huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"  # the `neural` extra's
NEWEST_PYTHON = 3, 14  # for which ONNX Runtime has builds


@dataclass(frozen=True)
class ModelSpec:
    """A published model that can be installed: where it is, what it costs and what it gains."""

    name: str
    revision: str
    sha256: str  # of the published weights
    megabytes: int  # to download
    gain: str  # over the default model; see docs/figures.md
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


MODELS = {
    "135M": ModelSpec(
        name="135M",
        revision="93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        sha256="80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        megabytes=271,
        gain="the next word is on the bar about a quarter more often",
        summary="the usual choice; about 450 MB of memory, and 170 for each further app",
    ),
    "360M": ModelSpec(
        name="360M",
        revision="f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
        sha256="7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        megabytes=726,
        gain="the next word is on the bar about a third more often",
        summary="one or two more words in a hundred on the bar, for about twice the CPU and memory",
    ),
}
DEFAULT = MODELS["135M"]


def root() -> Path:
    return paths.models() / "neural"


def named(name: str) -> ModelSpec:
    if spec := MODELS.get(name.upper()):
        return spec
    raise SwiftishError(f"there is no size {name!r}; choose {' or '.join(MODELS)}")


def installed() -> list[ModelSpec]:
    return [spec for spec in MODELS.values() if spec.folder.is_dir()]


def active() -> ModelSpec | None:
    """The installed size that was chosen last."""
    return max(installed(), key=lambda spec: (root() / f"{spec.name}.active").exists(), default=None)


def activate(spec: ModelSpec) -> None:
    for marker in root().glob("*.active"):
        marker.unlink()
    (root() / f"{spec.name}.active").touch()


def remove(spec: ModelSpec) -> None:
    """Delete the model, and whatever an interrupted install left of it."""
    for leftover in root().glob(f"{spec.name}*"):
        if leftover.is_dir():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()


def obstacle() -> str | None:
    """Why no transformer can run here, if none can. It imports nothing, so it is quick."""
    if all(map(find_spec, LIBRARIES)):
        return None
    if sys.version_info[:2] > NEWEST_PYTHON:
        running, newest = ("{}.{}".format(*version) for version in (sys.version_info, NEWEST_PYTHON))
        return f"the transformer needs ONNX Runtime, which has no build for Python {running}; use Python {newest}"
    return "the transformer's libraries are missing; in Swiftish's checkout, run pip install '.[neural]'"


def require_extra() -> None:
    if reason := obstacle():
        raise SwiftishError(reason)


def on_offer() -> ModelSpec | None:
    """The model to offer to someone who has none, provided that it could run here."""
    return None if installed() or obstacle() else DEFAULT


def required() -> ModelSpec:
    """The active model, or an error that says why there is none to run."""
    require_extra()
    if spec := active():
        return spec
    raise SwiftishError("the transformer is not installed; run `swiftish neural install`")
