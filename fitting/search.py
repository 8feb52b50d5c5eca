"""Coordinate descent on the logarithms of the constants, with parabolic interpolation.

It needs no gradient, takes two or three evaluations a constant in each round, and keeps every sign.
"""

import math
import random
from collections.abc import Callable, Iterator, Mapping

type Values = dict[str, float]

FIRST_STEP, SHRINKING = math.log(1.5), 0.7  # of a constant's logarithm; by how much in each round
FURTHEST = 3  # steps that a parabola is trusted for
TOLERANCE = 2e-5  # of the loss: a smaller gain moves nothing
NO_LIMITS = -math.inf, math.inf


def descend(
    loss: Callable[[Values], float],
    values: Values,
    limits: Mapping[str, tuple[float, float]],
    rounds: int,
    chance: random.Random,
) -> Iterator[tuple[Values, float]]:
    """The values and their loss at the start, and after each round."""
    best = loss(values)
    yield values, best
    for number in range(rounds):
        for name in chance.sample(sorted(values), len(values)):
            step = FIRST_STEP * SHRINKING**number
            values, best = _along(loss, values, best, name, step, limits.get(name, NO_LIMITS))
        yield values, best


def _along(
    loss: Callable[[Values], float], values: Values, here: float, name: str, step: float, limits: tuple[float, float]
) -> tuple[Values, float]:
    start = values[name]
    tried = {start: here}

    def at(steps: float) -> float:
        value = float(f"{start * math.exp(steps * step):.3g}")
        value = type(start)(min(max(round(value) if isinstance(start, int) else value, limits[0]), limits[1]))
        if value not in tried:
            found = loss(values | {name: value})
            tried[value] = math.inf if math.isnan(found) else found
        return tried[value]

    below, above = at(-1), at(1)
    slope, curvature = (above - below) / 2, above + below - 2 * here
    if math.isfinite(slope):
        steps = -slope / curvature if curvature > 0 else math.copysign(FURTHEST, -slope)
        steps = min(max(steps, -FURTHEST), FURTHEST)
        if abs(slope * steps) / 2 > TOLERANCE * abs(here):
            at(steps)
    value = min(tried, key=tried.__getitem__)
    return (values | {name: value}, tried[value]) if here - tried[value] > TOLERANCE * abs(here) else (values, here)
