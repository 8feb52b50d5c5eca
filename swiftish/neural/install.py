"""Fetches, converts and checks a model. This is the only code in Swiftish that uses the network."""

import errno
import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from swiftish.errors import SwiftishError
from swiftish.neural import catalogue
from swiftish.neural.catalogue import TOKENIZER, Size

PUBLISHED = "model.safetensors"
Progress = Callable[[str, float], None]  # the step, and the fraction of it that is done


def describe(size: Size) -> str:
    return f"{size.title} (Apache-2.0): {size.megabytes} MB from huggingface.co/{size.repository} ({size.summary})"


def install(size: Size, source: Path | None = None, progress: Progress = lambda step, fraction: None) -> None:
    """Make `size` the active model, from the hub or a folder of its files. It appears whole or not at all."""
    catalogue.require_extra()
    from filelock import FileLock, Timeout

    try:
        catalogue.root().mkdir(parents=True, exist_ok=True)
        with FileLock(catalogue.root() / "install.lock", blocking=False):
            if not catalogue.intact(size.folder):
                downloads = size.folder.with_suffix(".download")
                _build(size, source or _download(size, downloads, progress), progress)
                shutil.rmtree(downloads, ignore_errors=True)
            catalogue.activate(size)
    except Timeout:
        raise SwiftishError("another install is under way; let it finish first") from None
    except OSError as error:
        raise SwiftishError(
            f"cannot install into {catalogue.root()} ({error.strerror}); free some space or set SWIFTISH_MODELS"
        ) from error


def size_in(folder: Path) -> Size:
    """Which model's published files are in this folder."""
    wanted = f"{PUBLISHED} and {TOKENIZER} from huggingface.co/{catalogue.DEFAULT.repository}"
    for name in PUBLISHED, TOKENIZER:
        if not (folder / name).is_file() or not os.access(folder / name, os.R_OK):
            raise SwiftishError(f"cannot read {folder / name}; name a folder that holds {wanted}")
    digest = catalogue.sha256(folder / PUBLISHED)
    for size in catalogue.SIZES.values():
        if size.sha256 == digest:
            return size
    raise SwiftishError(f"{folder / PUBLISHED} is incomplete, damaged or another model; fetch {wanted}")


def _download(size: Size, folder: Path, progress: Progress) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[type-arg]
        """The hub's client reports to a progress bar. This one draws nothing, and passes the news on."""

        def __init__(self, *, initial: int = 0, **_: Any) -> None:
            super().__init__(initial=initial, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress("Downloading", min(1, self.n / (size.megabytes * 1e6)))

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)  # it would log every retry
    progress("Downloading", 0)
    try:
        for name in TOKENIZER, PUBLISHED:
            hf_hub_download(
                size.repository, name, revision=size.revision, local_dir=folder, token=False, tqdm_class=Reporter
            )
    except Exception as error:  # the client's errors, and those of its transports, share no narrower base
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES):
            raise
        raise SwiftishError(
            f"could not download {size.title} from huggingface.co; "
            "check the network and run `swiftish neural install` again, or give it --from FOLDER"
        ) from error
    if catalogue.sha256(folder / PUBLISHED) != size.sha256:
        shutil.rmtree(folder)
        raise SwiftishError(f"{size.title} arrived damaged; run `swiftish neural install --size {size.name}` again")
    progress("Downloading", 1)
    return folder


def _build(size: Size, source: Path, progress: Progress) -> None:
    from swiftish.neural.convert import convert

    staging = size.folder.with_suffix(".partial")
    staging.mkdir(exist_ok=True)
    try:
        shutil.copyfile(source / TOKENIZER, staging / TOKENIZER)
        convert(size, source / PUBLISHED, staging, lambda fraction: progress("Converting", fraction))
        progress("Checking", 0)
        _check(size, staging)
        catalogue.seal(staging)
        shutil.rmtree(size.folder, ignore_errors=True)
        staging.rename(size.folder)
        progress("Checking", 1)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _check(size: Size, folder: Path) -> None:
    """A model that can count has the right tokenizer, and runs properly on this processor."""
    from swiftish.neural.runner import Runner
    from swiftish.neural.tokenizer import Tokenizer

    try:
        *prompt, answer = Tokenizer(folder).encode("One, two, three, four, five")
        counts = Runner(size, folder).read(prompt).argmax() == answer
    except Exception:  # both libraries raise plain Exceptions
        counts = False
    if not counts:
        raise SwiftishError(
            f"{size.title} failed its check; fetch {TOKENIZER} again, or run pip install -U onnxruntime tokenizers"
        )
