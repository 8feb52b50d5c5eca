import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from filelock import FileLock

from swiftish import settings
from swiftish.errors import SwiftishError
from swiftish.neural import catalogue, convert, files, runtime
from swiftish.neural.catalogue import DEFAULT
from swiftish.neural.config import read_config
from swiftish.neural.install import identify, install, ready


def swiftish(*arguments, **env):
    command = [sys.executable, "-c", "from swiftish.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, input="predict\tHi \n", capture_output=True, text=True, env=os.environ | env)


def fails(result, remedy):
    return result.returncode == 1 and remedy in result.stderr and result.stderr.count("\n") == 1


def test_install_status_and_remove(home, published):
    assert fails(swiftish("pipe", "--neural"), "swiftish neural install")
    result = swiftish("neural", "install")
    assert result.returncode == 0, result.stderr
    assert "271 MB from huggingface.co" in result.stdout
    assert settings.load(home).neural
    assert not list(catalogue.root().rglob("*.safetensors"))
    assert "On for this profile" in swiftish("neural", "status").stdout
    assert "Removed SmolLM2-135M" in swiftish("neural", "remove").stdout
    assert not catalogue.installed()
    assert not settings.load(home).neural


def test_a_failed_install_changes_nothing(home):
    assert fails(swiftish("neural", "install", HF_HUB_OFFLINE="1"), "offline mode is on")
    assert not catalogue.installed()
    assert not settings.load(home).neural


def test_it_is_offered_only_where_it_can_run_and_is_not_there(monkeypatch):
    assert catalogue.on_offer() == DEFAULT
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "onnxruntime", None)
        assert catalogue.on_offer() is None
        patch.setattr(sys, "version_info", (3, 15, 0))
        assert "no build for Python 3.15; use Python 3.14" in catalogue.obstacle()
    DEFAULT.folder.mkdir(parents=True)
    assert catalogue.on_offer() is None


def test_the_shape_comes_from_config_json_or_else_from_the_weights(published, tmp_path):
    (tmp_path / files.PUBLISHED).symlink_to(published / files.PUBLISHED)
    assert read_config(tmp_path) == read_config(published) == (30, 9, 3, 64, 1e5, 1e-5)
    config = json.loads((published / files.CONFIG).read_text()) | {"num_attention_heads": 6, "rope_theta": 500}
    (tmp_path / files.CONFIG).write_text(json.dumps(config), "utf-16")
    assert read_config(tmp_path) == (30, 6, 3, 96, 500, 1e-5)
    for damaged in "", "[]", "{}", "<html>":
        (tmp_path / files.CONFIG).write_text(damaged)
        with pytest.raises(SwiftishError, match="does not describe a Llama model"):
            read_config(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_model_from_the_first_release_comes_to_be_shared_without_a_download(published):
    folder = DEFAULT.folder
    folder.mkdir(parents=True)
    convert.convert(published, folder, lambda fraction: None)
    shutil.copy(published / files.TOKENIZER, folder)
    digests = (files.sha256(folder / name) for name in ("graph.onnx", "weights.bin", "tokenizer.json"))
    (folder / "seal").write_text(" ".join(["1", *digests]))
    private = private_megabytes(folder)
    for _ in "the first release's", "another ONNX Runtime's":
        assert ready() == DEFAULT
        assert private_megabytes(folder) < private - 170
        (folder / runtime.PACKED_BY).write_text("0.1")
    shutil.rmtree(folder)


def private_megabytes(folder):
    code = (
        "import pathlib, sys; from swiftish.neural.model import Model;"
        "model = Model(pathlib.Path(sys.argv[1])); model._runner._cache[:] = 1; print(open('/proc/self/status').read())"
    )
    status = subprocess.check_output([sys.executable, "-c", code, folder], text=True)
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) / 1024


def test_with_no_room_to_prepack_it_still_runs(spare, monkeypatch):
    (spare / runtime.PACKED_BY).unlink()
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    assert ready() == DEFAULT
    assert not runtime.is_prepacked(spare)


def test_an_interrupted_conversion_leaves_nothing(published, monkeypatch):
    def interrupt(source, folder, progress):
        (folder / files.WEIGHTS).write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(convert, "convert", interrupt)
    with pytest.raises(KeyboardInterrupt):
        install(DEFAULT, published)
    assert not list(catalogue.root().glob("135M*"))


def test_a_damaged_model_is_refused_and_installing_mends_it(spare, published):
    with (spare / files.WEIGHTS).open("r+b") as file:
        file.seek(50_000_000)
        file.write(b"bit rot")
    assert fails(swiftish("pipe", "--neural"), "damaged")
    assert "damaged" in swiftish("neural", "status").stdout
    assert swiftish("neural", "install", "--from", published).returncode == 0
    assert ready() == DEFAULT


def test_a_wrong_folder_is_named(tmp_path, published):
    with pytest.raises(SwiftishError, match=r"cannot read .*model\.safetensors"):
        identify(tmp_path)
    shutil.copy(published / "tokenizer.json", tmp_path)
    (tmp_path / "model.safetensors").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(SwiftishError, match="incomplete, damaged or another model"):
        identify(tmp_path)


def test_a_wrong_tokenizer_fails_the_check(tmp_path, published):
    (tmp_path / "model.safetensors").symlink_to(published / "model.safetensors")
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(SwiftishError, match="failed its check"):
        install(DEFAULT, tmp_path)
    assert not catalogue.installed()


def test_two_installs_do_not_mix(published):
    catalogue.root().mkdir(parents=True)
    with FileLock(catalogue.root() / "install.lock"), pytest.raises(SwiftishError, match="under way"):
        install(DEFAULT, published)


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    for attempt in ready, lambda: install(DEFAULT):
        with pytest.raises(SwiftishError, match=r"pip install '\.\[neural\]'"):
            attempt()


def test_the_size_chosen_last_is_active():
    for size in catalogue.MODELS.values():
        size.folder.mkdir(parents=True)
    for name in "360m", "135M":
        catalogue.activate(catalogue.named(name))
        assert catalogue.active().name == name.upper()
    catalogue.remove(DEFAULT)
    assert catalogue.active().name == "360M"


def test_starting_the_app_imports_nothing_heavy():
    code = "import sys, swiftish.predict.transformer.rescorer, swiftish.neural.download; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnxruntime", "onnx", "tokenizers", "huggingface_hub"} & set(modules)
