"""What the timing of keys says about whether they were meant."""

import math

STRAY_SPACE, STRAY_LETTER = 0.2, 0.5  # seconds: too quick to have read the bar, and then straight on typing


class Pace:
    """Without a clock, every key is meant."""

    def __init__(self) -> None:
        self._key, self._time = "", math.nan
        self._repeated_after = math.nan  # if the last key was the same as the one before
        self._is_after_stray = False

    def accepts(self, key: str, time: float | None, tremor_ms: int) -> bool:
        """False for a repeat so quick that it is a tremor."""
        now = math.nan if time is None else time
        elapsed = now - self._time
        if key == self._key and elapsed < tremor_ms / 1000:
            return False
        self._is_after_stray = self._key == " " and self._repeated_after < STRAY_SPACE and elapsed < STRAY_LETTER
        self._key, self._time, self._repeated_after = key, now, elapsed if key == self._key else math.nan
        return True

    @property
    def follows_stray_space(self) -> bool:
        """Whether this key starts a word, and so shows the second of two Spaces to have been a slip."""
        return self._is_after_stray and len(self._key) == 1 and (self._key.isalnum() or self._key in "([\"'`$£€@#")
