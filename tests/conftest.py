import signal
import subprocess
import sys
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings
from pytest_textual_snapshot import SVGImageExtension

from swiftish.engine import Engine

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell ignores Ctrl+C for a job in the background, and so would every program that a test starts from it.
signal.signal(signal.SIGINT, signal.default_int_handler)
SVGImageExtension.file_extension = "svg"  # the plugin still sets it by the name that syrupy 4 had for it

collect_ignore = [] if find_spec("onnxruntime") else ["neural"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real profile or models."""
    monkeypatch.setenv("SWIFTISH_HOME", str(tmp_path / "profile"))
    monkeypatch.setenv("SWIFTISH_MODELS", str(tmp_path / "models"))
    return tmp_path / "profile"


@pytest.fixture
def engine(home):
    with Engine(home) as engine:
        yield engine


@pytest.fixture
def swiftish():
    """Runs the real command in a process of its own."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "swiftish", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, text=isinstance(stdin, str), **options)

    return run
