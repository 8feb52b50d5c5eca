"""The first screen's offer of the transformer."""

from swiftish.neural.catalogue import ModelSpec
from swiftish.ui.actions import OFFER, Keymap
from swiftish.ui.widgets.panel import KEY, Panel, Span

_NAME = "bold $accent"


class OfferBanner(Panel):
    """What it gains, what it costs, and a key for yes and for no."""

    def __init__(self, spec: ModelSpec, keymap: Keymap) -> None:
        super().__init__()
        self.spec, self.keymap = spec, keymap

    def draw(self) -> list[Span]:
        gain, size = self.spec.gain, f"({self.spec.megabytes} MB)"
        yes, no = ((self.keymap.label(action.name) or "The palette", KEY) for action in OFFER)
        if self.app.size.width < 80:
            return [("Transformer", _NAME), (f" {size}: {gain}. ", ""), yes, (" gets it, ", ""), no, (" never.", "")]
        keys = [yes, (f" downloads it {size} while you type.  ", ""), no, (" declines for good.", "")]
        return [("With a transformer", _NAME), (f", {gain}.\n", ""), *keys]
