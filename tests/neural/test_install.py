import os
import shutil
import subprocess
import sys

import huggingface_hub
import pytest
from filelock import FileLock

from swiftish import settings
from swiftish.errors import SwiftishError
from swiftish.neural import catalogue, convert
from swiftish.neural.catalogue import DEFAULT
from swiftish.neural.install import install, size_in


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


def test_no_network(home, tmp_path):
    assert fails(swiftish("neural", "install", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path)), "check the network")
    assert not catalogue.installed()
    assert not settings.load(home).neural


def test_a_download_that_arrives_damaged_is_thrown_away(monkeypatch):
    def download(repository, name, local_dir, tqdm_class, **_):
        local_dir.mkdir(exist_ok=True)
        (local_dir / name).write_bytes(b"cut short")
        with tqdm_class(total=DEFAULT.megabytes * 1e6, initial=0, desc=name) as bar:
            bar.update(DEFAULT.megabytes * 1e6 / 2)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    steps = []
    with pytest.raises(SwiftishError, match="arrived damaged"):
        install(DEFAULT, progress=lambda *step: steps.append(step))
    assert ("Downloading", 0.5) in steps
    assert not list(catalogue.root().glob("135M*"))


def test_an_interrupted_conversion_leaves_nothing(published, monkeypatch):
    def interrupt(size, source, folder, progress):
        (folder / catalogue.WEIGHTS).write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(convert, "convert", interrupt)
    with pytest.raises(KeyboardInterrupt):
        install(DEFAULT, published)
    assert not list(catalogue.root().glob("135M*"))


def test_a_damaged_model_is_refused_and_installing_mends_it(spare, published):
    with (spare / catalogue.WEIGHTS).open("r+b") as file:
        file.seek(50_000_000)
        file.write(b"bit rot")
    assert fails(swiftish("pipe", "--neural"), "damaged")
    assert "damaged" in swiftish("neural", "status").stdout
    assert swiftish("neural", "install", "--from", published).returncode == 0
    assert catalogue.ready() == DEFAULT


def test_a_wrong_folder_is_named(tmp_path, published):
    with pytest.raises(SwiftishError, match=r"cannot read .*model\.safetensors"):
        size_in(tmp_path)
    shutil.copy(published / "tokenizer.json", tmp_path)
    (tmp_path / "model.safetensors").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(SwiftishError, match="incomplete, damaged or another model"):
        size_in(tmp_path)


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
    for attempt in catalogue.ready, lambda: install(DEFAULT):
        with pytest.raises(SwiftishError, match=r"pip install '\.\[neural\]'"):
            attempt()


def test_the_size_chosen_last_is_active():
    for size in catalogue.SIZES.values():
        size.folder.mkdir(parents=True)
    for name in "360m", "135M":
        catalogue.activate(catalogue.named(name))
        assert catalogue.active().name == name.upper()
    catalogue.remove(DEFAULT)
    assert catalogue.active().name == "360M"


def test_starting_the_app_imports_nothing_heavy():
    code = "import sys, swiftish.predict.transformer.blend, swiftish.neural.install; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnxruntime", "onnx", "tokenizers", "huggingface_hub"} & set(modules)
