"""What each installed size of the transformer gains and costs."""

import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from threading import Event

from benchmarks.harness import SWIFTISH, Setup, means, percentile, table
from benchmarks.prediction import score, shares
from benchmarks.screen import TYPING
from swiftish import Engine
from swiftish.neural import catalogue

SCORED = 400  # words a file
KEY = 1 / 8  # seconds


def report(setup: Setup) -> str:
    rows = []
    for size in catalogue.installed():
        models = setup.models_with(size)
        command = f"SWIFTISH_MODELS={models} {SWIFTISH} pipe --neural"
        scores = means(score(setup, command, path, 0, SCORED) for path in setup.files("general"))
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # so that the memory is its own
            waits, megabytes = apart.submit(_type, models, setup.small_profile).result()
        ready = f"{percentile(waits, 50):.0f} / {percentile(waits, 90):.0f}"
        rows.append([size.title, shares(scores), f"{scores[3]:.1f}", ready, f"{megabytes:.0f}"])
    header = ["", "First / top 3 / saved", "`pipe`: mean, ms", "Ready: median / p90, ms", "Memory, MB"]
    return table(header, rows) if rows else ""


def _type(models: Path, home: Path) -> tuple[list[float], float]:
    os.environ["SWIFTISH_MODELS"] = str(models)
    ready, waits = Event(), []
    with Engine(home, neural=True, private=True, on_ready=ready.set) as engine:
        keyboard = engine.keyboard()
        for key in "So" + TYPING * 3:
            ready.clear()
            start = time.perf_counter()
            keyboard.press(key)
            while not keyboard.bar.prediction.unrefined and ready.wait(60):
                ready.clear()
                keyboard.refresh()
            waits += [1000 * (time.perf_counter() - start)] * (key == " ")
            time.sleep(max(0, start + KEY - time.perf_counter()))
    return waits, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
