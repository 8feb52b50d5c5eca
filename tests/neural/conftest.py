import json
import shutil
from pathlib import Path

import numpy as np
import onnx  # noqa: F401  (teaches NumPy bfloat16)
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from swiftish.neural import catalogue
from swiftish.neural.install import install
from swiftish.neural.tokenizer import Tokenizer


@pytest.fixture(scope="session")
def published():
    """The real model's folder in the hub's usual cache."""
    size = catalogue.DEFAULT
    names = ["config.json", "tokenizer.json", "model.safetensors"]
    files = [hf_hub_download(size.repository, name, revision=size.revision) for name in names]
    return Path(files[0]).parent


@pytest.fixture(scope="session")
def converted(published, tmp_path_factory):
    """A models folder with the real model installed."""
    folder = tmp_path_factory.mktemp("models")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SWIFTISH_MODELS", str(folder))
        install(catalogue.DEFAULT, published)
    return folder


@pytest.fixture
def installed(home, converted, monkeypatch):
    monkeypatch.setenv("SWIFTISH_MODELS", str(converted))


@pytest.fixture
def spare(home, converted, tmp_path):
    """An installed model that the test may damage."""
    shutil.copytree(converted, tmp_path / "models")
    yield catalogue.DEFAULT.folder
    shutil.rmtree(tmp_path / "models")


@pytest.fixture(scope="session")
def tokenizer(published):
    return Tokenizer(published)


@pytest.fixture(scope="session")
def reference(published):
    return Reference(published)


class Reference:
    """The Llama forward pass in plain NumPy, from the published weights and configuration."""

    def __init__(self, folder):
        self.config = json.loads((folder / "config.json").read_text())
        self.weights = load_file(folder / "model.safetensors")

    def weight(self, name):
        return self.weights[f"model.{name}.weight"].astype(np.float32)

    def norm(self, x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + self.config["rms_norm_eps"]) * self.weight(name)

    def rotate(self, x):
        half = x.shape[-1] // 2
        angle = np.arange(x.shape[1])[:, None] / self.config["rope_theta"] ** (np.arange(half) / half)
        a, b, cos, sin = x[..., :half], x[..., half:], np.cos(angle, dtype="f4"), np.sin(angle, dtype="f4")
        return np.concatenate([a * cos - b * sin, b * cos + a * sin], -1)

    def attention(self, x, name):
        heads = self.config["num_attention_heads"]
        size = x.shape[1] // heads
        q, k, v = ((x @ self.weight(f"{name}.{p}_proj").T).reshape(len(x), -1, size).swapaxes(0, 1) for p in "qkv")
        k, v = (part.repeat(heads // len(part), axis=0) for part in (k, v))
        scores = self.rotate(q) @ self.rotate(k).swapaxes(1, 2) / size**0.5
        scores = np.where(np.tri(len(x), dtype=bool), scores, -np.inf)
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = shares / shares.sum(-1, keepdims=True) @ v
        return mixed.swapaxes(0, 1).reshape(x.shape) @ self.weight(f"{name}.o_proj").T

    def logits(self, tokens):
        """A row after each token."""
        embedding = self.weight("embed_tokens")
        x = embedding[tokens]
        for layer in (f"layers.{n}" for n in range(self.config["num_hidden_layers"])):
            x = x + self.attention(self.norm(x, f"{layer}.input_layernorm"), f"{layer}.self_attn")
            y = self.norm(x, f"{layer}.post_attention_layernorm")
            gate, up = (y @ self.weight(f"{layer}.mlp.{p}_proj").T for p in ("gate", "up"))
            x = x + (gate * (1 + np.tanh(gate / 2)) / 2 * up) @ self.weight(f"{layer}.mlp.down_proj").T
        return self.norm(x, "norm") @ embedding.T
