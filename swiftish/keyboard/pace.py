"""What the timing of keys says about whether they were meant."""

import math
from collections import deque

PAUSE = 0.35  # seconds without a key, after which the bar may have been read
UNREAD = 0.15  # seconds after a key, for which nobody has read the bar and the transformer may replace it
STRAY_SPACE, STRAY_LETTER = 0.2, 0.5  # seconds: too quick to have read the bar, and then straight on typing
SAMPLE, SMALLEST_SAMPLE = 15, 3  # intervals that show someone's usual pace


class Pace:
    """Tells a typist in flow from one who has paused. Without a clock, every key comes after a pause."""

    def __init__(self) -> None:
        self.in_flow = False
        self._key: object = None
        self._time = math.nan
        self._intervals: deque[float] = deque(maxlen=SAMPLE)  # before the latest letters
        self._repeated_after = math.nan  # if the last key was the same as the one before

    def is_tremor(self, key: object, time: float | None, tremor_ms: int) -> bool:
        return key == self._key and self._since(time) < tremor_ms / 1000

    def is_hurried(self, time: float | None) -> bool:
        """Whether a key at this time was pressed in flow, however late it is handled."""
        return self._since(time) < PAUSE and not self._is_slow

    def note(self, key: object, time: float | None) -> None:
        elapsed = self._since(time)
        if isinstance(key, str) and not math.isnan(elapsed):
            self._intervals.append(elapsed)
        self._repeated_after = elapsed if key == self._key else math.nan
        self._key, self._time = key, math.nan if time is None else time
        self.in_flow = time is not None and not self._is_slow

    def follows_stray_key(self, time: float | None) -> bool:
        """Whether a key at this time comes straight after one that was hit twice in a row, as by a slip."""
        return self._repeated_after < STRAY_SPACE and self._since(time) < STRAY_LETTER

    @property
    def _is_slow(self) -> bool:
        """Whether this typist usually has the time to read the bar, which then need not wait for a pause."""
        slow = sum(interval >= PAUSE for interval in self._intervals)
        return len(self._intervals) >= SMALLEST_SAMPLE and slow > 0.7 * len(self._intervals)

    def _since(self, time: float | None) -> float:
        return math.nan if time is None else time - self._time
